import BarcodeModel

/// A place that may hold a symbol.
struct Candidate {
  enum Kind {
    /// Parallel bars.
    case linear
    /// Rows of bars, as in PDF417.
    case stacked
    /// A grid of squares.
    case matrix
    /// Even texture with no plain grid: MaxiCode's hexagons, or squares that blur has rounded.
    case mottled
  }

  var kind: Kind
  /// A parallelogram around it. `down` runs along the bars or the columns.
  var box: Quad
  /// The width and height of the smallest feature, along the box's sides, in the picture's pixels.
  var module: Point
  /// From 0 to 1, how much it looks like a symbol rather than print.
  var score: Float
  /// The direction in which edges are weakest, which is that of any motion, and by how much, from 0 to 1.
  var streak: Point = .zero
  /// Whether its texture fills a squarish box evenly, as a matrix symbol's does however blurred.
  var isCompact: Bool = true
  /// Whether it was cut from a crowd, so that its box is exact and its neighbours are close.
  var isPiece: Bool = false
  var formats: FormatSet

  /// Whether it is large enough to be several symbols.
  var mayBeCrowd: Bool {
    let modules = Point(box.across.length, box.down.length) / module.min()
    return !isPiece && modules.min() > 14
      && (kind == .linear ? modules.x > 200 || modules.y > 90 : modules.max() > 48)
  }

  /// Whether it is too large to be any one symbol.
  var isCrowd: Bool { !isPiece && min(box.across.length, box.down.length) > 260 * module.min() }

  /// Whether it is squarish with modules so small that ordinary softness rounds them.
  var isFineAndSquare: Bool {
    let shape = box.across.length / box.down.length
    return isCompact && module.max() < 3.3 && shape > 0.75 && shape < 1.33
      && box.across.length > 20 * module.x
  }

  /// Whether another level has found the same thing, and seen it in the same way.
  func repeats(_ other: Candidate) -> Bool {
    kind == other.kind && box.resembles(other.box) && module.x < 1.5 * other.module.x
      && other.module.x < 1.5 * module.x
  }
}
