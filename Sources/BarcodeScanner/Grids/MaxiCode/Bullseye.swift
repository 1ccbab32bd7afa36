import BarcodeModel
import Glibc
import Pixels
import Symbologies

/// MaxiCode's three rings. Seen at a slant they are ellipses, which give the symbol's plane but not its turn.
struct Bullseye {
  /// In hexagons: the innermost edge's radius, and the width of each ring.
  private static let rings: (first: Float, width: Float) = (0.58, 0.775)
  private static let radii: [Float] = Array(stride(from: 0.2, through: 4.4, by: 0.25))
  private static let greys: InkProfile = InkProfile(radii.map { sin(.pi * (rings.first - $0) / rings.width) })
  private static let rays: [Point] = (0..<16).map { Point(angle: Float($0) * .pi / 8) }
  /// The centre is looked for in a patch of this side, by windows of that side, at this many hexagons to a pixel.
  private static let search: (patch: Int, window: Int, step: Float) = (56, 16, 0.4)
  private static let leastSymmetry: Float = 0.6
  /// Padding makes a symmetric pattern too.
  private static let mostCentres: Int = 6
  /// A hexagon, as a share of what a box suggests that lies askew or takes in some print.
  private static let scales: [Float] = (-18...8).map { pow(1.04, Float($0)) }
  /// Moves of the centre, in hexagons, and changes of the shape. Each is a fraction of a ring at the rim.
  private static let nudges: [Axes] = [0.2, -0.2, 0.06, -0.06].flatMap { (step: Float) in
    [
      Axes(origin: Point(step, 0)), Axes(origin: Point(0, step)), Axes(u: Point(1 + step / 4, 0)),
      Axes(v: Point(0, 1 + step / 4)), Axes(v: Point(step / 2, 1)),
    ]
  }
  private static let rounds: Int = 4
  /// The correlation with the rings, at the first guess and after the nudges.
  private static let leastCorrelation: (guess: Float, fitted: Float) = (0.45, 0.65)
  private static let work: (search: Int, perTrial: Int) = (130_000, 3000)

  /// From hexagons, at any turn, to the picture.
  let axes: Axes
  private let correlation: Float

  var isInverted: Bool { correlation < 0 }

  /// The one near the middle of a box that holds about one symbol.
  static func find(in box: Quad, of pyramid: Pyramid) -> Bullseye? {
    let hexagon = box.area.squareRoot() / Float(MaxiCode.columns)
    let centres = centresOfSymmetry(near: box.centre, step: search.step * hexagon, in: pyramid)
    for centre in centres {
      if let found = fitted(at: centre, hexagon: hexagon, in: pyramid) { return found }
    }
    return nil
  }

  private static func fitted(at centre: Point, hexagon: Float, in pyramid: Pyramid) -> Bullseye? {
    // An ellipse's edges are weakest along its longer axis.
    let edges = EdgeDirections(around: centre, radius: 2.5 * hexagon, step: hexagon / 3, in: pyramid)
    let stretch = pow((1 + edges.barness) / max(1 - edges.barness, 0.1), 0.25)
    let along = edges.streak.unit * hexagon
    let guesses = scales.map {
      Bullseye(
        Axes(origin: centre, u: along * stretch * $0, v: along.perpendicular / stretch * $0), in: pyramid)
    }
    guard var best = guesses.max(by: { abs($0.correlation) < abs($1.correlation) }),
      abs(best.correlation) > leastCorrelation.guess
    else { return nil }
    for nudge in repeatElement(nudges, count: rounds).joined() {
      let nudged = Bullseye(best.axes.following(nudge), in: pyramid)
      if abs(nudged.correlation) > abs(best.correlation) { best = nudged }
    }
    return abs(best.correlation) > leastCorrelation.fitted ? best : nil
  }

  /// Each ray is compared by itself, so that a shadow over some of them does not matter.
  private init(_ axes: Axes, in pyramid: Pyramid) {
    self.axes = axes
    pyramid.meter.charge(Self.work.perTrial)
    let probe = pyramid.probe(forStep: axes.v.length / 4)
    let misfits = Self.rays.map { ray in
      InkProfile(Self.radii.map { probe[axes[ray * $0]] }).misfit(to: Self.greys)
    }
    correlation = 1 - misfits.reduce(0, +) / Float(misfits.count)
  }

  /// At any slant, rings look the same after a half turn about their centre. The plainest come first.
  private static func centresOfSymmetry(near guess: Point, step: Float, in pyramid: Pyramid) -> [Point] {
    func patch(step: Float) -> Miniature {
      let size = PixelSize(width: search.patch, height: search.patch)
      let seen = Miniature(
        size: size, along: Axes(centring: size, on: guess, u: [step, 0], v: [0, step]), in: pyramid)
      // Without the light, which is seldom symmetric.
      let light = seen.softened()
      return Miniature(width: search.patch, height: search.patch) { x, y in 128 + seen[x, y] - light[x, y] }
    }
    let upright = patch(step: step)
    let turned = patch(step: -step)
    let inset = (search.patch - search.window) / 2
    pyramid.meter.charge(work.search)
    var found: [(centre: Point, score: Float)] = []
    for y in -2 * inset + 2...2 * inset - 2 {
      for x in -2 * inset + 2...2 * inset - 2 {
        // In half pixels.
        let shift = SIMD2(x, y)
        let corner = inset &+ (shift &>> 1)
        let window = SIMD2(repeating: search.window)
        let both = Comparison(upright.pixels, at: corner, turned.pixels, at: corner &- shift, size: window)
        guard both.correlation > leastSymmetry else { continue }
        found.append((guess + Point(shift) * step / 2, both.correlation * both.covariance.squareRoot()))
      }
    }
    return found.sorted { $0.score > $1.score }.prefix(mostCentres).map(\.centre)
  }
}
