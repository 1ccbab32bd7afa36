import BarcodeModel
import Symbologies

/// A symbol's place on a grid of modules: the module at its top left, and the steps across and down.
struct Placement {
  typealias Cell = SIMD2<Int>

  /// The steps across and down for each quarter turn.
  static let turns: [(across: Cell, down: Cell)] = [
    ([1, 0], [0, 1]), ([0, 1], [-1, 0]), ([-1, 0], [0, -1]), ([0, -1], [1, 0]),
  ]
  /// The turns, and then their mirror images.
  static let orientations: [(across: Cell, down: Cell)] = turns + turns.map { ($0.down, $0.across) }

  private static let convincing: (withFinders: Float, alone: Float) = (0.45, 0.73)

  var origin: Cell
  var across: Cell
  var down: Cell
  var shape: SymbolShape
  /// From -1 to 1, how well the grid agrees with the fixed patterns.
  var agreement: Float = 0

  /// Whether it agrees too well to be chance. A QR code of full size has two finders to vouch for it.
  var isConvincing: Bool {
    let hasTwoFinders = shape.family == .qr && shape.rows == shape.columns && shape.columns >= 21
    return agreement > (hasTwoFinders ? Self.convincing.withFinders : Self.convincing.alone)
  }

  @inline(__always)
  func cell(x: Int, y: Int) -> Cell { origin &+ across &* x &+ down &* y }

  /// The same modules as a mirror shows them, turned so that the finder patterns stay put.
  var mirrored: Placement {
    guard shape.family == .dataMatrix else {
      return Placement(
        origin: origin, across: down, down: across, shape: shape.transposed, agreement: agreement)
    }
    return Placement(
      origin: cell(x: shape.columns - 1, y: shape.rows - 1), across: 0 &- down, down: 0 &- across,
      shape: shape.transposed, agreement: agreement)
  }

  /// A square of another size about the same centre.
  func resized(to side: Int) -> Placement {
    let inset = (shape.columns - side) / 2
    let resized = SymbolShape(family: shape.family, columns: side, rows: side)
    return Placement(
      origin: cell(x: inset, y: inset), across: across, down: down, shape: resized, agreement: agreement)
  }

  /// A point given in the symbol's modules, in the grid's.
  func onGrid(_ point: Point) -> Point {
    Point(origin) + 0.5 + Point(across) * (point.x - 0.5) + Point(down) * (point.y - 0.5)
  }

  /// In the grid's modules.
  var corners: Quad {
    Quad(centre: shape.size / 2, across: Point(shape.size.x, 0), down: Point(0, shape.size.y)).map(onGrid)
  }

  /// The symbol's own modules. Those beyond the grid are unknown.
  func cut(from confidences: Plane<Float>) -> SoftGrid {
    let modules = Plane<Float>(columns: shape.columns, rows: shape.rows) { x, y in
      let at = cell(x: x, y: y)
      return confidences.contains(at.x, at.y) ? confidences[at.x, at.y] : 0
    }
    return SoftGrid(columns: shape.columns, rows: shape.rows, values: modules.values)
  }
}
