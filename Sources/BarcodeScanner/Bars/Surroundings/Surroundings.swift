import BarcodeModel

/// What lies beside, above and below the line on which a linear symbol was read.
struct Surroundings {
  struct Margin {
    /// The blank modules.
    var width: Float
    /// Whether it is the picture's border that ends them.
    var endsAtBorder: Bool

    func isInked(within modules: Float) -> Bool { width < modules && !endsAtBorder }
  }

  /// How many modules above and below the read line others are compared with it. The later pairs are
  /// needed only where the first do not both match: the far to see a splice, the near for a low symbol.
  private static let distances: [Float] = [3, 6, 1.6]
  /// A fingertip's edge runs along a bar for a while, so a fragile symbol's margins are checked farther off too.
  private static let marginDistances: [Float] = [8, 10, 12, 14, 16, 19, 22]
  /// A glyph with less misfit than this, against the drawing's own variation, is there on the other line too.
  static let matchingMisfit: Float = 0.62
  /// A margin ends where it is darker or lighter than the paper by this share of the contrast. For a fragile
  /// symbol less is allowed, since a finger or a glare that covers the rest of it is seldom just the paper's shade.
  private static let shadeTolerance: (usual: Float, fragile: Float) = (0.35, 0.2)

  private(set) var before: Margin
  private(set) var after: Margin
  /// The largest share of the glyphs that another line shows too.
  private(set) var support: Float = 0
  /// Whether the lines above show another symbol at one end, and those below at the other.
  private(set) var isSpliced: Bool = false
  /// Whether it may be a part of a longer symbol, whose bars go on beyond a margin.
  private(set) var continues: Bool = false
  /// The other lines that show the whole symbol between its margins, and those that show ink in a margin.
  /// A line that has lost the bars is neither. Counted only for fragile symbols.
  private(set) var marginLines: (clear: Int, inked: Int) = (0, 0)
  /// The characters that are others on most lines. Not counted under a strong check, which catches those.
  private(set) var outvoted: Int = 0
  /// Whether it is a row of Codablock F.
  private(set) var isRow: Bool = false

  init(of drawing: Redrawing, on line: ScanLine, sampler: LineSampler, pyramid: Pyramid) {
    let symbol = drawing.symbol
    let safeguards = symbol.symbology.safeguards
    let module = line.step.length * drawing.module
    let line = sampler.aligned(line, over: drawing.fitted, module: module, within: 3 * module, in: pyramid)
    func profile(_ line: ScanLine, offset: Float) -> Profile {
      let profile = sampler.profile(
        along: line.shifted(by: offset * module, thickness: 2 * module), in: pyramid)
      return symbol.isInverted ? profile.inverted : profile
    }
    before = Self.margin(of: drawing, towards: -1)
    after = Self.margin(of: drawing, towards: 1)

    var differing: (above: [Int], below: [Int]) = ([], [])
    var endBars = EndBars(of: drawing)
    var wholeLines = 0
    for (index, offset) in Self.distances.flatMap({ [-$0, $0] }).enumerated() {
      if index == 2, wholeLines == 2, !safeguards.isFragile { break }
      if index == 4, wholeLines > 0 { break }
      let other = drawing.moved(to: profile(line, offset: offset))
      let limit = Self.matchingMisfit * drawing.signal
      var matches = symbol.glyphs.indices.map { other.misfit(ofGlyph: $0) < limit }
      let replaced = other.replacedGlyphs
      for glyph in replaced { matches[glyph] = false }
      support = max(support, Float(matches.count { $0 }) / Float(matches.count))
      if !matches.contains(false) { wholeLines += 1 }
      if offset < 0 { differing.above += replaced } else { differing.below += replaced }
      guard safeguards.isFragile else { continue }
      countMargins(on: other, matches: matches)
      endBars.add(other, matches: matches)
    }
    if let above = differing.above.span, let below = differing.below.span {
      isSpliced = !above.overlaps(below)
    }
    // Neighbours that have a stretch in common can be spliced anywhere in it, and the lines nearby then agree.
    // But a line that crosses over is at a slant, and one that is square to the bars shows the other's end.
    let slope = -line.step.dot(line.down) / line.down.dot(line.down)
    if safeguards.check != .strong, abs(slope) * (symbol.end - symbol.start) > Self.distances[0] * module {
      for end in [symbol.start, symbol.end] {
        var square = line
        square.origin -= line.down * slope * end
        square.step += line.down * slope
        let replaced = drawing.moved(to: profile(square, offset: 0)).replacedGlyphs
        // Two values that both pass a check differ in two characters at least.
        if replaced.count >= (safeguards.hasCheck ? 2 : 1) { isSpliced = true }
      }
    }

    if safeguards.isFragile {
      for offset in Self.marginDistances.flatMap({ [-$0, $0] })
      where marginLines.inked <= Verifier.speck.mostInkedLines {
        let other = drawing.moved(to: profile(line, offset: offset))
        let matches = symbol.glyphs.indices.map {
          other.misfit(ofGlyph: $0) < Self.matchingMisfit * drawing.signal
        }
        countMargins(on: other, matches: matches)
        endBars.add(other, matches: matches)
      }
    }
    if safeguards.check != .strong {
      outvoted = CharacterPoll(of: drawing) { profile(line, offset: $0) }.outvoted
    }
    let outskirts = Outskirts(of: drawing, on: line, profile: profile)
    continues =
      endBars.taper || outskirts.barsGoOn(beyond: before, and: after)
      || outskirts.hasFalseGuard(between: before, and: after)
    if safeguards.isFragile, symbol.symbology is UPCE, EndGuard.isUneven(in: drawing, on: line, in: pyramid) {
      continues = true
    }
    isRow = Code128.startsLikeCodablock(symbol) && outskirts.showsOtherRow()
  }

  private static func margin(of drawing: Redrawing, towards direction: Int) -> Margin {
    let isFragile = drawing.symbol.symbology.safeguards.isFragile
    let tolerance = isFragile ? shadeTolerance.fragile : shadeTolerance.usual
    let edge = direction < 0 ? drawing.symbol.start : drawing.symbol.end
    var sample = Int(edge + Float(direction) * drawing.module)
    func width() -> Float { abs(Float(sample) + 0.5 - edge) / drawing.module }
    while width() < BarExaminer.margin - 1 {
      guard let near = drawing.excessInk(at: sample), let far = drawing.excessInk(at: sample + direction)
      else {
        return Margin(width: width(), endsAtBorder: true)
      }
      let excess = (near + far) / 2
      if excess > tolerance || (isFragile && -excess > 2 * tolerance) { break }
      sample += direction
    }
    return Margin(width: width() + 0.5, endsAtBorder: false)
  }

  private mutating func countMargins(on other: Redrawing, matches: [Bool]) {
    if Self.lacksMargin(other, matches: matches) {
      marginLines.inked += 1
    } else if !matches.contains(false) {
      marginLines.clear += 1
    }
  }

  /// Whether a line shows the symbol's end, and then ink where its margin should be.
  private static func lacksMargin(_ other: Redrawing, matches: [Bool]) -> Bool {
    let needed = other.symbol.symbology.safeguards.quietZone
    // The stop pattern itself may be what differs there.
    let isBlockedBefore = matches[1] && margin(of: other, towards: -1).isInked(within: needed.before - 1)
    let isBlockedAfter =
      matches[matches.count - 2] && margin(of: other, towards: 1).isInked(within: needed.after - 1)
    return isBlockedBefore || isBlockedAfter
  }
}

extension [Int] {
  fileprivate var span: ClosedRange<Int>? { self.min().flatMap { low in self.max().map { low...$0 } } }
}
