import Symbologies

/// Finds Data Matrix symbols on a grid of modules by their solid L, their clock tracks and their quiet zone.
struct DataMatrixSearch {
  typealias Cell = Placement.Cell

  /// Every size, and for the rectangular ones their mirror images too.
  static let shapes: [SymbolShape] = DataMatrix.sizes.flatMap { size in
    let shape = SymbolShape(family: .dataMatrix, columns: size.columns, rows: size.rows)
    return size.columns == size.rows ? [shape] : [shape, shape.transposed]
  }

  /// No side is shorter than this many modules.
  private static let shortestSide: Int = 8
  /// The least darkness of that many modules together, on each side of the L.
  private static let leastDarkness: Float = 0.4 * Float(shortestSide)
  /// The least mean agreement of the L's first modules with their blank neighbours.
  private static let leastCornerAgreement: Float = 0.55
  /// The least agreement of the whole border, and of its clock tracks alone.
  private static let leastAgreement: (border: Float, clocks: Float) = (0.6, 0.35)
  /// The quiet zone counts for less than the border, since print often intrudes on it.
  private static let quietWeight: Float = 0.5

  /// The decided modules, plain and under a chessboard's signs.
  let sums: SummedArea<SIMD2<Float>>
  let columns: Int
  let rows: Int

  func placements() -> [Placement] {
    var found: [Placement] = []
    for y in 0..<rows {
      for x in 0..<columns where sums.sum(aroundX: x, y: y, radius: 0).x > -0.5 {
        let corner = Cell(x, y)
        // Every L has a side along the row and one along the column, which rules out most places.
        guard isSolid(from: corner, step: Cell(1, 0)) || isSolid(from: corner, step: Cell(-1, 0)),
          isSolid(from: corner, step: Cell(0, 1)) || isSolid(from: corner, step: Cell(0, -1))
        else { continue }
        for (across, down) in Placement.turns where startsL(at: corner, across: across, up: 0 &- down) {
          if let placement = bestSize(corner: corner, across: across, down: down) { found.append(placement) }
        }
      }
    }
    return found
  }

  @inline(__always)
  private func isSolid(from corner: Cell, step: Cell) -> Bool {
    line(from: corner, step: step, count: Self.shortestSide).x > Self.leastDarkness
  }

  private func startsL(at corner: Cell, across: Cell, up: Cell) -> Bool {
    let length = Self.shortestSide
    let bottom = line(from: corner, step: across, count: length).x
    guard bottom > Self.leastDarkness else { return false }
    let left = line(from: corner, step: up, count: length).x
    guard left > Self.leastDarkness else { return false }
    let quiet =
      blankness(from: corner &- up, step: across, count: length)
      + blankness(from: corner &- across, step: up, count: length)
    return (bottom + left + quiet) / Float(4 * length) > Self.leastCornerAgreement
  }

  private func bestSize(corner: Cell, across: Cell, down: Cell) -> Placement? {
    var best: Placement?
    let up = 0 &- down
    for shape in Self.shapes {
      let origin = corner &+ up &* (shape.rows - 1)
      let bottomRight = corner &+ across &* (shape.columns - 1)
      let topRight = origin &+ across &* (shape.columns - 1)
      guard topRight.x >= 0, topRight.y >= 0, topRight.x < columns, topRight.y < rows else { continue }
      let length = Float(shape.columns + shape.rows)
      let clocks =
        clock(from: origin, step: across, count: shape.columns)
        + clock(from: bottomRight, step: up, count: shape.rows)
      guard clocks > Self.leastAgreement.clocks * length else { continue }
      let solid =
        line(from: corner, step: across, count: shape.columns).x
        + line(from: corner, step: up, count: shape.rows).x
      // One region of a larger symbol has a border too, but no blank line beyond its clock tracks.
      let quiet =
        blankness(from: origin &+ up, step: across, count: shape.columns)
        + blankness(from: bottomRight &+ across, step: up, count: shape.rows)
      let agreement = (solid + clocks + Self.quietWeight * quiet) / ((2 + Self.quietWeight) * length)
      if agreement > best?.agreement ?? Self.leastAgreement.border {
        best = Placement(origin: origin, across: across, down: down, shape: shape, agreement: agreement)
      }
    }
    return best
  }

  @inline(__always)
  private func line(from start: Cell, step: Cell, count: Int) -> SIMD2<Float> {
    let end = start &+ step &* (count - 1)
    return sums.sum(
      left: min(start.x, end.x), top: min(start.y, end.y), right: max(start.x, end.x),
      bottom: max(start.y, end.y))
  }

  /// The agreement with modules that alternate, from a dark one.
  private func clock(from start: Cell, step: Cell, count: Int) -> Float {
    line(from: start, step: step, count: count).y * ((start.x + start.y) & 1 == 0 ? 1 : -1)
  }

  /// Beyond the grid lies paper.
  private func blankness(from start: Cell, step: Cell, count: Int) -> Float {
    let isInside = start.x >= 0 && start.y >= 0 && start.x < columns && start.y < rows
    return isInside ? -line(from: start, step: step, count: count).x : Float(count)
  }
}
