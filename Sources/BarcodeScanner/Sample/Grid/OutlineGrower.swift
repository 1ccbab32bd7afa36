import BarcodeModel

/// Widens a square from one bullseye or finder, and fits its corners at each size. Perspective that is too
/// slight to measure in the pattern is thus followed as it shows.
struct OutlineGrower {
  /// The rings that every Aztec has.
  private static let ringsSide: Int = 9
  /// A square grows by no more than this, so that its corners stay within the fitter's reach.
  private static let growth: Float = 1.3
  /// The first dark module of a timing pattern is at least this much darker than its neighbours, as a share
  /// of the finder's own contrast.
  private static let leastTiming: Float = 0.35

  private let patterns: FixedPatterns
  private let pyramid: Pyramid
  private let probe: Probe
  /// From modules about the pattern's centre to the picture.
  private let axes: Axes

  /// The candidate's box is centred on the pattern, and square to it.
  init(around candidate: Candidate, patterns: FixedPatterns, in pyramid: Pyramid) {
    self.patterns = patterns
    self.pyramid = pyramid
    probe = pyramid.probe(forStep: candidate.module.min() / 2)
    let box = candidate.box
    axes = Axes(
      origin: box.centre, u: box.across.unit * candidate.module.x, v: box.down.unit * candidate.module.y)
  }

  /// An Aztec's bullseye and mode message.
  func aztecCore() -> SymbolOutline {
    let half = Point(repeating: Float(Self.ringsSide) / 2)
    let rings = SymbolOutline(
      shape: SymbolShape(family: .aztec, columns: Self.ringsSide, rows: Self.ringsSide),
      corners: axes.quad(from: -half, to: half), isInverted: probe[axes.origin] > probe[axes[1, 0]])
    return grown(fitted(rings), to: SymbolShape.aztecCore.columns)
  }

  /// The smallest Micro QR on this finder. Nil unless two timing patterns leave it.
  func smallestMicroQR() -> SymbolOutline? {
    let contrast = probe[axes[2, 0]] - probe[axes.origin]
    let turns = Placement.turns.map { across, down in
      Axes(origin: axes.origin, u: axes[Point(across)] - axes.origin, v: axes[Point(down)] - axes.origin)
    }
    /// The timing patterns run three modules from the centre, and are first dark five modules on.
    func timing(of turn: Axes) -> Float {
      let across = probe[turn[4, -3]] + probe[turn[6, -3]] - 2 * probe[turn[5, -3]]
      let down = probe[turn[-3, 4]] + probe[turn[-3, 6]] - 2 * probe[turn[-3, 5]]
      return (across + down) / (4 * contrast)
    }
    guard let turn = turns.max(by: { timing(of: $0) < timing(of: $1) }), timing(of: turn) > Self.leastTiming
    else { return nil }
    let side = SymbolShape.microQRSides[0]
    let corner = Point(repeating: -3.5)
    return fitted(
      SymbolOutline(
        shape: SymbolShape(family: .qr, columns: side, rows: side),
        corners: turn.quad(from: corner, to: corner + Float(side)), isInverted: contrast < 0))
  }

  /// An Aztec grows about its centre, and a Micro QR away from its finder.
  func grown(_ outline: SymbolOutline, to side: Int) -> SymbolOutline {
    let family = outline.shape.family
    var outline = outline
    while outline.shape.columns < side {
      let inner = outline.shape.columns
      let outer = min(Int(Float(inner) * Self.growth) | 1, side)
      let scale = Float(outer) / Float(inner)
      let start = Point(repeating: family == .aztec ? (1 - scale) / 2 : 0)
      let corners = Homography(onto: outline.corners).quad(from: start, to: start + scale)
      let shape = SymbolShape(family: family, columns: outer, rows: outer)
      outline = fitted(SymbolOutline(shape: shape, corners: corners, isInverted: outline.isInverted))
    }
    return outline
  }

  private func fitted(_ outline: SymbolOutline) -> SymbolOutline {
    var fitted = outline
    fitted.corners = OutlineFitter(for: outline, patterns: patterns, in: pyramid).fitted(outline.corners)
    return fitted
  }
}
