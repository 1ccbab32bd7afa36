import BarcodeModel
import Glibc

/// MaxiCode's hexagons as they lie in a picture. It starts from the bullseye's plane, and bends to follow
/// the edges between hexagons, ring by ring outwards.
struct HexagonGrid {
  static let columns: Int = 30
  static let rows: Int = 33

  private typealias Cell = (column: Int, row: Int)

  private static let middle: Cell = (14, 16)
  /// In hexagons.
  private static let rowHeight: Float = 0.866
  /// From a grid of squares, whose first is the middle hexagon, to hexagons from the centre.
  private static let shear: Axes = Axes(
    origin: Point(-0.75, -rowHeight / 2), u: Point(1, 0), v: Point(0.5, rowHeight))
  private static let bullseyeRadius: Float = 4.9
  /// The radii of the bullseye's outermost dark ring, and of the light one inside it.
  private static let outerRings: [Float] = [4.1, 3.3]
  /// The six clusters of three that show the turn (ISO/IEC 16023, 4.2.1.2).
  private static let darkMarks: [Cell] = [
    (10, 9), (11, 9), (11, 10), (7, 15), (8, 16), (20, 16), (20, 17), (10, 22), (10, 23), (17, 22), (17, 23),
  ]
  private static let lightMarks: [Cell] = [
    (17, 9), (17, 10), (18, 10), (7, 16), (21, 16), (11, 22), (16, 23),
  ]
  /// Three degrees move a mark by a third of a hexagon.
  private static let turnSteps: Int = 120
  private static let leastMarkCorrelation: Float = 0.7
  /// A small raster rounds the rows to whole pixels, and leaves the bullseye round.
  private static let rowScales: [Float] = [1, 0.92, 1.08]
  private static let mostTurns: Int = 3
  /// The rows and the hexagons around the bullseye from which the fit starts.
  private static let seedReach: Float = 7
  private static let workPerCell: Int = 250

  private let axes: Axes
  private let probe: Probe
  /// 1 if ink is light, and -1 if it is dark.
  private let sign: Float
  private var fitted: GridFitter?

  /// The grid at each turn, mirrored or not, at which the orientation marks show. The likeliest is first.
  static func turns(around bullseye: Bullseye, in pyramid: Pyramid) -> [HexagonGrid] {
    rowScales.lazy.map { turns(around: bullseye, rowScale: $0, in: pyramid) }.first { !$0.isEmpty } ?? []
  }

  private static func turns(around bullseye: Bullseye, rowScale: Float, in pyramid: Pyramid) -> [HexagonGrid]
  {
    let plane = bullseye.axes
    let probe = pyramid.probe(forStep: min(plane.u.length, plane.v.length) / 4)
    pyramid.meter.charge(8 * turnSteps * workPerCell)
    var peaks: [(grid: HexagonGrid, correlation: Float)] = []
    for hand in [rowScale, -rowScale] {
      let grids = (0..<turnSteps).map { step -> HexagonGrid in
        let across = Point(angle: 2 * .pi * Float(step) / Float(turnSteps))
        let axes = Axes(
          origin: plane.origin, u: plane[across] - plane.origin,
          v: plane[across.perpendicular * hand] - plane.origin)
        return HexagonGrid(axes: axes, probe: probe, sign: bullseye.isInverted ? 1 : -1)
      }
      let scores = grids.map { $0.markCorrelation() }
      for (step, score) in scores.enumerated() where score > leastMarkCorrelation {
        let isPeak =
          score >= scores[(step + 1) % turnSteps] && score > scores[(step + turnSteps - 1) % turnSteps]
        if isPeak { peaks.append((grids[step], score)) }
      }
    }
    return peaks.sorted { $0.correlation > $1.correlation }.prefix(mostTurns).map(\.grid)
  }

  var corners: Quad {
    // A hexagon's points reach two thirds of a row above and below its centre.
    let margin = Point(0.5, Self.rowHeight * 2 / 3)
    let low = Self.place(of: (0, 0)) - margin
    let high = Self.place(of: (Self.columns - 1, Self.rows - 1)) + margin
    return Quad(low, Point(high.x, low.y), high, Point(low.x, high.y)).map(position)
  }

  /// Sheared by half a hexagon a row, the hexagons lie as squares do.
  mutating func fit(in pyramid: Pyramid) {
    let squares = Axes(origin: axes.origin, u: axes.u, v: axes[0.5, Self.rowHeight] - axes.origin)
    let middle = GridFitter.Region(low: .zero, high: .one)
    var fitter = GridFitter(
      squares.quad(from: Point(-0.5, -0.5), to: Point(0.5, 0.5)), size: .one,
      seed: middle.widened(by: Point(repeating: Self.seedReach)), in: pyramid)
    let limit = Self.place(of: (Self.columns, Self.rows))
    fitter.grow(within: middle.widened(by: Point(Float(Self.columns - 6), Float(Self.middle.row)))) {
      square in
      let place = Self.shear[square]
      return place.length > Self.bullseyeRadius && abs(place.x) < limit.x - 2
    }
    fitted = fitter
  }

  /// Each hexagon row by row, from about -1 for paper to 1 for ink.
  func shades() -> [Float] {
    let levels = Plane<Float>(columns: Self.columns, rows: Self.rows) {
      probe[position(of: Self.place(of: ($0, $1)))]
    }
    return Decision(crosstalk: 0, isLocal: true).confidences(from: levels.shades(isInverted: sign > 0)).values
  }

  private static func place(of cell: Cell) -> Point {
    Point(
      Float(cell.column - middle.column) + Float(cell.row % 2) / 2, Float(cell.row - middle.row) * rowHeight)
  }

  private func position(of place: Point) -> Point { fitted?[Self.shear.locate(place)] ?? axes[place] }

  private func markCorrelation() -> Float {
    let dark = Self.darkMarks.map(relativeInk)
    let light = Self.lightMarks.map(relativeInk)
    let expected = InkProfile(dark.map { _ in 1 } + light.map { _ in 0 })
    return 1 - InkProfile(dark + light).misfit(to: expected)
  }

  /// Divided by the grey of the nearest rings, so that a shadow over half of the marks does not hide them.
  private func relativeInk(at cell: Cell) -> Float {
    let place = Self.place(of: cell)
    let light = Self.outerRings.reduce(1) { $0 + probe[axes[place.unit * $1]] }
    return sign * probe[axes[place]] / light
  }
}
