/// A redrawn symbol, followed along its bars to other lines above and below the one that it was read on.
///
/// A wrinkle, a streak or a fingertip makes another symbol of the bars, but only on a few lines.
struct Sweep {
  /// The line that was read, and those parallel to it.
  struct Lines {
    private(set) var read: ScanLine
    let pyramid: Pyramid
    /// In pixels.
    let module: Float
    private let sampler: LineSampler
    private let isInverted: Bool

    init(_ read: ScanLine, of drawing: Redrawing, sampler: LineSampler, pyramid: Pyramid) {
      self.read = read
      self.sampler = sampler
      self.pyramid = pyramid
      module = read.step.length * drawing.module
      isInverted = drawing.symbol.isInverted
    }

    /// With the lean of this symbol's own bars, and not that of all in the candidate.
    func aligned(to drawing: Redrawing) -> Lines {
      var lines = self
      lines.read = sampler.aligned(
        read, over: drawing.fitted, module: module, within: 3 * module, in: pyramid)
      return lines
    }

    /// Dark ink along a line that is moved along the bars. The offset and the thickness are in modules.
    func profile(_ line: ScanLine, offset: Float, thickness: Float = 2) -> Profile {
      let shifted = line.shifted(by: offset * module, thickness: thickness * module)
      let profile = sampler.profile(along: shifted, in: pyramid)
      return isInverted ? profile.inverted : profile
    }
  }

  /// The symbol on one line.
  struct Crossing {
    /// Against the drawing's own variation: below the first a glyph cannot be another, and below the second it
    /// is still there, unless a rival fits far better.
    static let misfit: (exact: Float, matching: Float) = (0.3, 0.62)
    /// A rival that removes this share of a glyph's error is what the line really shows.
    private static let convincingShare: Float = 0.6

    let drawing: Redrawing
    /// In modules from the read line.
    var offset: Float = 0
    /// False where the line has left these bars, or lies on a neighbour's.
    var isOnBars: Bool = true
    private(set) var misfits: [Float]
    /// The glyphs in whose place the profile plainly shows another character.
    private(set) var replaced: [Int] = []

    /// The read line itself.
    init(_ drawing: Redrawing) {
      self.drawing = drawing
      misfits = drawing.symbol.glyphs.map { _ in 0 }
    }

    init(of read: Redrawing, over profile: Profile) {
      self.init(read.moved(to: profile))
      let rivals = Rivals(in: drawing)
      for glyph in misfits.indices {
        let misfit = drawing.misfit(ofGlyph: glyph)
        misfits[glyph] = misfit / max(drawing.signal, 0.01)
        guard misfits[glyph] > Self.misfit.exact, let rival = rivals.nearest(toGlyph: glyph) else { continue }
        let error =
          misfit * misfit * (drawing.symbol.boundaries[glyph + 1] - drawing.symbol.boundaries[glyph])
        if -rival.disadvantage > Self.convincingShare * error { replaced.append(glyph) }
      }
    }

    func shows(_ glyph: Int) -> Bool { misfits[glyph] < Self.misfit.matching && !replaced.contains(glyph) }

    /// The share of the glyphs that it shows.
    var support: Float { Float(misfits.indices.count(where: shows)) / Float(misfits.count) }
  }

  /// In modules. Lines this near are looked at whatever they show, since a splice may lie there.
  static let nearReach: Float = 6
  /// Most of a full-size retail symbol lies within reach of its middle. A fingertip's edge runs along a bar for
  /// a while, so a symbol that can be truncated gets closer lines.
  private static let usual: (spacing: Float, reach: Float) = (3, 36)
  private static let truncatable: (spacing: Float, reach: Float) = (2, 24)
  /// A low or crumpled symbol may show whole only this near.
  private static let nearestOffset: Float = 1.6
  /// A line that is less like the last has left these bars, and one that is more shows just the same.
  private static let correlation: (least: Float, same: Float) = (0.65, 0.98)

  private(set) var crossings: [Crossing] = []

  init(of drawing: Redrawing, on lines: Lines) {
    let safeguards = drawing.symbol.symbology.safeguards
    let (spacing, reach) = safeguards.canBeTruncated ? Self.truncatable : Self.usual
    // A strong check catches a changed character by itself.
    let offsets = stride(
      from: spacing, through: safeguards.check == .strong ? Self.nearReach : reach, by: spacing)
    for direction: Float in [-1, 1] { follow(drawing, to: offsets.map { $0 * direction }, on: lines) }
    guard !crossings.contains(where: { abs($0.offset) <= Self.nearReach && $0.support == 1 }) else { return }
    for direction: Float in [-1, 1] { follow(drawing, to: [Self.nearestOffset * direction], on: lines) }
  }

  /// Each line starts from the fit to the last that showed the whole symbol, and so follows bars that bend.
  private mutating func follow(_ drawing: Redrawing, to offsets: [Float], on lines: Lines) {
    // Margins lie outside what is correlated.
    let needsMargins = drawing.symbol.symbology.safeguards.canBeTruncated
    var last = Crossing(drawing)
    for offset in offsets {
      let isNear = abs(offset) <= Self.nearReach
      let seen = lines.profile(lines.read, offset: offset)
      let correlation = last.drawing.seen.correlation(
        with: seen, over: drawing.fitted, drift: Int(drawing.module))
      guard isNear || correlation > Self.correlation.least else { return }
      var crossing = last
      if needsMargins || correlation < Self.correlation.same {
        crossing = Crossing(of: last.drawing, over: seen)
      }
      crossing.offset = offset
      crossing.isOnBars =
        correlation > Self.correlation.least && 3 * crossing.replaced.count <= crossing.misfits.count
      crossings.append(crossing)
      if crossing.support == 1 { last = crossing }
      guard crossing.isOnBars || abs(offset) < Self.nearReach else { return }
    }
  }
}
