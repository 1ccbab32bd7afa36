import BarcodeModel

/// Files numbered items by the cells of the picture that they touch, so that a look-up does not grow
/// with their number.
struct SpatialIndex {
  /// About the size of a small symbol, in pixels.
  private static let cellSide: Float = 128
  /// Far beyond any picture, and well within what converts to an integer.
  private static let farthest: Float = 1e8

  private var cells: [SIMD2<Int>: [Int]] = [:]

  mutating func insert(_ item: Int, at point: Point) { cells[Self.cell(of: point), default: []].append(item) }

  mutating func insert(_ item: Int, under quad: Quad) {
    for cell in Self.cells(under: quad) { cells[cell, default: []].append(item) }
  }

  func items(at point: Point) -> [Int] { cells[Self.cell(of: point)] ?? [] }

  /// The items of the cells within half a cell of the point.
  func items(near point: Point) -> [Int] {
    items(under: Quad(centre: point, across: Point(Self.cellSide, 0), down: Point(0, Self.cellSide)))
  }

  /// An item is given once for each cell that it shares with the quad.
  func items(under quad: Quad) -> [Int] { Self.cells(under: quad).flatMap { cells[$0] ?? [] } }

  private static func cell(of point: Point) -> SIMD2<Int> {
    SIMD2(pointwiseMin(pointwiseMax(point, .zero), Point(repeating: farthest)) / cellSide, rounding: .down)
  }

  private static func cells(under quad: Quad) -> [SIMD2<Int>] {
    let bounds = quad.bounds
    let low = cell(of: bounds.low)
    let high = cell(of: bounds.high)
    return (low.y...high.y).flatMap { y in (low.x...high.x).map { SIMD2($0, y) } }
  }
}
