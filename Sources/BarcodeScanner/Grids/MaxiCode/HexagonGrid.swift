import BarcodeModel
import Symbologies

/// MaxiCode's hexagons as they lie in a picture. Their centres make a sheared grid, which is fitted like any other.
struct HexagonGrid {
  /// One hexagon to the right, and one down to the right. Places are in hexagons from the bullseye's centre.
  private static let shear: Axes = Axes(u: Point(1, 0), v: Point(0.5, 0.866))
  private static let middle: SIMD2<Int> = [14, 16]
  private static let bullseyeRadius: Float = 4.9
  /// The radius of each fit. The first guess is good as far as the orientation marks, and each fit a little farther
  /// than the last. A narrow ring of hexagons says little about how the rest bends, so the first fits are stiff.
  private static let rounds: [(radius: Float, stiffness: Float)] = [
    (7.5, 30), (9, 10), (11, 5), (13.5, 3), (17, 1), (22, 1),
  ]
  /// A hexagon's points reach two thirds of a row above and below its centre.
  private static let margin: Point = Point(0.5, shear.v.y * 2 / 3)
  private static let outline: Quad = Axes().quad(
    from: place(of: .zero) - margin, to: place(of: [MaxiCode.columns - 1, MaxiCode.rows - 1]) + margin)

  private var fitter: GridFitter
  private let probe: Probe

  /// `axes` roughly take places into the picture.
  init(along axes: Axes, in pyramid: Pyramid) {
    let centre = GridFitter.Region(low: .zero, high: .one)
    let corners = Self.shear.quad(from: Point(-0.5, -0.5), to: Point(0.5, 0.5)).map { axes[$0] }
    probe = pyramid.probe(forStep: min(axes.u.length, axes.v.length) / 4)
    fitter = GridFitter(
      corners, size: .one, seed: centre.widened(by: .one * Self.reach(Self.rounds[0].radius)), in: pyramid)
    for (radius, stiffness) in Self.rounds {
      fitter.stiffness = stiffness
      fitter.holds = { module in
        let place = Self.shear[module - 0.5]
        return (Self.bullseyeRadius...radius).contains(place.length) && Self.outline.contains(place)
      }
      fitter.grow(within: centre.widened(by: .one * Self.reach(radius)))
    }
  }

  /// How many of the sheared grid's steps from the centre hold a circle.
  private static func reach(_ radius: Float) -> Float { (radius / shear.v.y).rounded(.up) }

  static func place(of cell: SIMD2<Int>) -> Point {
    Point(Float(cell.x - middle.x) + Float(cell.y % 2) / 2, Float(cell.y - middle.y) * shear.v.y)
  }

  var corners: Quad { Self.outline.map(position) }

  /// At each hexagon's centre, -1 for paper and 1 for ink.
  func shades(isInverted: Bool) -> Plane<Float> {
    let levels = Plane<Float>(columns: MaxiCode.columns, rows: MaxiCode.rows) {
      probe[position(of: Self.place(of: [$0, $1]))]
    }
    return levels.shades(isInverted: isInverted)
  }

  private func position(of place: Point) -> Point { fitter[Self.shear.locate(place) + 0.5] }
}
