import BarcodeModel

/// Looks beyond a linear symbol for the rest of a larger one that it would be a part of.
struct Outskirts {
  /// A margin of up to this many modules may be a space within another symbol. Most formats have none over 4.
  private static let widestSpace: Float = 5.5
  /// Up to this many glyphs, start and stop included, can lie anywhere in other bars by chance.
  private static let fewGlyphs: Int = 6
  /// Against the drawing's own variation. Nineteen true guards in twenty fit better.
  private static let mostGuardMisfit: Float = 0.3
  /// The modules beyond an end that are searched for more bars. The rest of a truncated symbol may lie beyond a
  /// finger or a glare.
  private static let reach: (usual: Float, truncatable: Float) = (20, 36)
  /// So many edges, as close as a symbol's and alike on two lines, are more bars.
  private static let fewestEdges: Int = 6
  /// The share of the contrast that makes an edge. Next to a narrow margin, blurred bars count that are as faint
  /// as any that a symbol is read from. The longer reach takes in more clutter.
  private static let swing: (usual: Float, truncatable: Float) = (0.1, 0.25)
  private static let leastCorrelation: Float = 0.7
  /// The read line may run along the symbol's top or bottom, so they are looked for above and below it too.
  private static let offsets: [Float] = [0, -4, 4]
  /// Unless they begin a whole symbol of their own, or an add-on, within this many modules.
  private static let neighbourReach: Float = 260
  /// Codablock F's rows are 8 modules tall or more, and seldom taller than 40.
  private static let rowOffsets: [Float] = stride(from: Float(3), through: 42, by: 3).flatMap { [-$0, $0] }
  /// The modules by which the bars of a row that far off may lie aside, as their lean is known only roughly.
  private static let mostDrift: Float = 3
  /// The characters of another row are less alike than this, and its start and stop more than the second.
  private static let rowCorrelation: (data: Float, ends: Float) = (0.6, 0.8)

  private let drawing: Redrawing
  private let lines: Sweep.Lines

  init(of drawing: Redrawing, on lines: Sweep.Lines) {
    self.drawing = drawing
    self.lines = lines
  }

  /// Whether bars that are no symbol of their own go on beyond a margin.
  func barsGoOn(beyond before: Margin, and after: Margin) -> Bool {
    let symbol = drawing.symbol
    let safeguards = symbol.symbology.safeguards
    func goOn(from end: Float, direction: Float, margin: Margin) -> Bool {
      guard safeguards.canBeTruncated || margin.isInked(within: Self.widestSpace) else { return false }
      func beyond(modules: Float) -> ScanLine {
        lines.read.resampled(
          from: end + drawing.module * direction, stride: direction, count: Int(modules * drawing.module))
      }
      let near = beyond(modules: safeguards.canBeTruncated ? Self.reach.truncatable : Self.reach.usual)
      let showsBars = Self.offsets.contains {
        areBars(lines.profile(near, offset: $0 - 2), lines.profile(near, offset: $0 + 2))
      }
      return showsBars && !startsSymbol(lines.profile(beyond(modules: Self.neighbourReach), offset: 0))
    }
    let goOnBefore = !safeguards.followsSymbol && goOn(from: symbol.start, direction: -1, margin: before)
    let goOnAfter = goOn(from: symbol.end, direction: 1, margin: after)
    if safeguards.canBeTruncated || safeguards.check == .short || symbol.glyphs.count <= Self.fewGlyphs {
      return goOnBefore || goOnAfter
    }
    // A longer symbol does not begin or end another by chance, so bars on one side are a neighbour's.
    return (goOnBefore && (goOnAfter || after.endsAtBorder)) || (goOnAfter && before.endsAtBorder)
  }

  /// Whether a guard that has no clear margin fits badly too, as a part of the data does in its place.
  func hasFalseGuard(between before: Margin, and after: Margin) -> Bool {
    let isShort = drawing.symbol.symbology.safeguards.check == .short
    return zip([before, after], [0, drawing.symbol.glyphs.count - 1]).contains { margin, glyph in
      margin.width < Self.widestSpace && (isShort || !margin.endsAtBorder)
        && drawing.misfit(ofGlyph: glyph) > Self.mostGuardMisfit * drawing.signal
    }
  }

  /// Whether the start and stop patterns go on above or below, with other characters between them.
  func showsOtherRow() -> Bool {
    let symbol = drawing.symbol
    let last = symbol.glyphs.count - 1
    let start = drawing.samples(ofGlyph: 0)
    let stop = drawing.samples(ofGlyph: last - 1).lowerBound..<drawing.samples(ofGlyph: last).upperBound
    let data = drawing.samples(ofGlyph: 2).lowerBound..<stop.lowerBound
    let drift = Int(Self.mostDrift * drawing.module)
    return Self.rowOffsets.contains { offset in
      let other = lines.profile(lines.read, offset: offset)
      func correlation(over span: Range<Int>) -> Float {
        drawing.seen.correlation(with: other, over: span, drift: drift)
      }
      return min(correlation(over: start), correlation(over: stop)) > Self.rowCorrelation.ends
        && correlation(over: data) < Self.rowCorrelation.data
    }
  }

  private func areBars(_ upper: Profile, _ lower: Profile) -> Bool {
    let canBeTruncated = drawing.symbol.symbology.safeguards.canBeTruncated
    let swing = drawing.contrast * (canBeTruncated ? Self.swing.truncatable : Self.swing.usual)
    let edges = upper.levels.withUnsafeBufferPointer { Edges(in: $0, swing: swing) }.positions
    // An element is two modules wide on average, and these may be wider.
    let widest = Float(Self.fewestEdges - 1) * 3 * drawing.module
    let drift = Int(drawing.module)
    return zip(edges, edges.dropFirst(Self.fewestEdges - 1)).contains { first, last in
      last - first < widest
        && upper.correlation(with: lower, over: Int(first) - 2..<Int(last) + 2, drift: drift)
          > Self.leastCorrelation
    }
  }

  private func startsSymbol(_ profile: Profile) -> Bool {
    let edges = profile.levels.withUnsafeBufferPointer { Edges(in: $0, swing: drawing.contrast / 6) }
    let symbology = drawing.symbol.symbology
    let takesAddOn = symbology.formats.overlaps(.retail) && !symbology.safeguards.followsSymbol
    let likely = FormatSet(of: BarcodeFormat.standard).union(symbology.formats)
    let proposals = LinearParser.proposals(
      in: edges,
      of: LinearParser.symbologies.filter { $0.formats.overlaps(likely) } + (takesAddOn ? [AddOn()] : []),
      fewestEdges: takesAddOn ? AddOn.fewestEdges : LinearParser.fewestEdges)
    return proposals.contains { proposal in
      guard let value = try? proposal.spelled(),
        proposal.span.lowerBound < edges.positions[0] + drawing.module
      else { return false }
      return value.format != .itf || value.bytes.count > BarcodeFilter.shortITFLength
    }
  }
}
