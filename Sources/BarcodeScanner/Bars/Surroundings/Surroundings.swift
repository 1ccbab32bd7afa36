import BarcodeModel

/// What lies beside, above and below the line on which a linear symbol was read.
struct Surroundings {
  /// A line that strays by more modules than this over a symbol's length can cross from one into another.
  private static let leastSlant: Float = 3

  let before: Margin
  let after: Margin
  /// The largest share of the glyphs that a line nearby shows too.
  let support: Float
  /// Whether the line crosses from one symbol into the one above or below.
  let isSpliced: Bool
  /// Whether it may be a part of a longer symbol, whose bars go on beyond a margin.
  let continues: Bool
  /// The other lines that show the whole symbol between its margins, and those that show ink in a margin.
  /// A line that has lost the bars is neither. Counted only for a symbol that can be truncated.
  private(set) var marginLines: (clear: Int, inked: Int) = (0, 0)
  /// The characters in whose place most lines plainly show another, or where that is needed, do not show it.
  let outvoted: Int
  /// Whether it is one row of a stacked symbol.
  let isRow: Bool

  init(of drawing: Redrawing, on lines: Sweep.Lines) {
    let symbology = drawing.symbol.symbology
    let safeguards = symbology.safeguards
    let crossings = Sweep(of: drawing, on: lines).crossings
    let near = crossings.filter { abs($0.offset) <= Sweep.nearReach }
    before = Margin(of: drawing, towards: -1)
    after = Margin(of: drawing, towards: 1)
    support = near.map(\.support).max() ?? 0
    isSpliced = Self.differsAtOppositeEnds(near) || Self.differsSquareToBars(drawing, on: lines)
    outvoted = Self.countOutvoted(in: drawing, by: crossings.filter(\.isOnBars))

    let outskirts = Outskirts(of: drawing, on: lines)
    continues =
      (safeguards.canBeTruncated && EndBars.taper(in: drawing, over: crossings, module: lines.module))
      || outskirts.barsGoOn(beyond: before, and: after)
      || outskirts.hasFalseGuard(between: before, and: after)
      || (safeguards.hasLongEndGuard && EndGuard.isUneven(in: drawing, on: lines.read, in: lines.pyramid))
    isRow = symbology.mayBeRow(drawing.symbol.glyphs.map(\.value)) && outskirts.showsOtherRow()
    guard safeguards.canBeTruncated else { return }
    marginLines.inked = crossings.count(where: Self.lacksMargin)
    marginLines.clear = crossings.count { $0.support == 1 && !Self.lacksMargin($0) }
  }

  /// Whether the lines above show another symbol at one end, and those below at the other.
  private static func differsAtOppositeEnds(_ crossings: [Sweep.Crossing]) -> Bool {
    let above = crossings.filter { $0.offset < 0 }.flatMap(\.replaced).sorted()
    let below = crossings.filter { $0.offset > 0 }.flatMap(\.replaced).sorted()
    guard !above.isEmpty, !below.isEmpty else { return false }
    return above[above.count - 1] < below[0] || below[below.count - 1] < above[0]
  }

  /// Neighbours that have a stretch in common can be spliced anywhere in it, and the lines nearby then agree.
  /// But a line that crosses over is at a slant, and one that is square to the bars shows the other's end.
  private static func differsSquareToBars(_ drawing: Redrawing, on lines: Sweep.Lines) -> Bool {
    let symbol = drawing.symbol
    let safeguards = symbol.symbology.safeguards
    let line = lines.read
    let slope = -line.step.dot(line.down) / line.down.dot(line.down)
    guard safeguards.check != .strong, abs(slope) * (symbol.end - symbol.start) > leastSlant * lines.module
    else { return false }
    return [symbol.start, symbol.end].contains { end in
      var square = line
      square.origin -= line.down * slope * end
      square.step += line.down * slope
      let crossing = Sweep.Crossing(of: drawing, over: lines.profile(square, offset: 0))
      return crossing.replaced.count >= safeguards.leastDifference
    }
  }

  private static func countOutvoted(in drawing: Redrawing, by crossings: [Sweep.Crossing]) -> Int {
    let safeguards = drawing.symbol.symbology.safeguards
    guard safeguards.check != .strong else { return 0 }
    return drawing.symbol.glyphs.indices.count { glyph in
      let agreeing = crossings.count { $0.misfits[glyph] < Sweep.Crossing.misfit.exact }
      let differing = crossings.count {
        safeguards.needsSteadyCharacters ? !$0.shows(glyph) : $0.replaced.contains(glyph)
      }
      return differing > agreeing
    }
  }

  /// Whether a line shows the symbol's end, and then ink where its margin should be.
  private static func lacksMargin(_ crossing: Sweep.Crossing) -> Bool {
    let drawing = crossing.drawing
    let needed = drawing.symbol.symbology.safeguards.quietZone
    // The stop pattern itself may be what differs there.
    let isBlockedBefore =
      crossing.shows(1) && Margin(of: drawing, towards: -1).isInked(within: needed.before - 1)
    let isBlockedAfter =
      crossing.shows(crossing.misfits.count - 2)
      && Margin(of: drawing, towards: 1).isInked(within: needed.after - 1)
    return isBlockedBefore || isBlockedAfter
  }
}
