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
  var formats: FormatSet
}
