import BarcodeModel

/// Widens a square from one bullseye or finder, and fits its corners at each size. Perspective that is too
/// slight to measure in the pattern is thus followed as it shows.
struct OutlineGrower {
  /// The rings that every Aztec has.
  private static let ringsSide: Int = 9
  /// A square grows by no more than this, so that its corners stay within the fitter's reach.
  private static let growth: Float = 1.3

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

  var loneFinder: LoneFinder { LoneFinder(axes: axes, probe: probe, meter: pyramid.meter) }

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

  func fitted(_ outline: SymbolOutline) -> SymbolOutline {
    var fitted = outline
    let fitter = OutlineFitter(for: outline, fixed: patterns[outline.shape], in: pyramid)
    fitted.corners = fitter.fitted(outline.corners)
    return fitted
  }
}
