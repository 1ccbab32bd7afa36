// The scanner's inner loops use these, so they are inlined across modules.
extension Point {
  @inlinable package var length: Float { dot(self).squareRoot() }
  @inlinable package var unit: Point { self / Swift.max(length, 1e-9) }
  /// Turned a quarter clockwise.
  @inlinable package var perpendicular: Point { Point(-y, x) }

  @inlinable package func dot(_ other: Point) -> Float { x * other.x + y * other.y }
  @inlinable package func cross(_ other: Point) -> Float { x * other.y - y * other.x }
}

extension Quad {
  /// The upright rectangle around it.
  @inlinable package var bounds: (low: Point, high: Point) {
    let low = pointwiseMin(pointwiseMin(topLeft, topRight), pointwiseMin(bottomRight, bottomLeft))
    let high = pointwiseMax(pointwiseMax(topLeft, topRight), pointwiseMax(bottomRight, bottomLeft))
    return (low, high)
  }

  package func shifted(by shift: Point) -> Quad { map { $0 + shift } }

  /// If both outlines may be pieces of the same bars: how far they reach along the bars together, and the
  /// gap between them, which is negative where they overlap.
  package func alignment(with other: Quad) -> (height: Float, gap: Float)? {
    // Each end of a symbol is found to about a module, and the direction of its bars to a few degrees.
    let endTolerance: Float = 0.025
    let leanTolerance: Float = 0.07
    let bars = (down + other.down).unit
    let offset = other.centre - centre
    let distance = abs(offset.dot(bars))
    let tolerance = endTolerance * across.length + leanTolerance * distance
    guard abs(offset.cross(bars)) < tolerance, (other.across - across).length < 2 * tolerance else {
      return nil
    }
    let meanHeight = (down.length + other.down.length) / 2
    return (max(distance + meanHeight, down.length, other.down.length), distance - meanHeight)
  }
}
