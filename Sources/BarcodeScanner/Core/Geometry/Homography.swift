import BarcodeModel

/// A perspective map from the unit square to a quad.
struct Homography {
  private let origin: Point
  private let u: Point
  private let v: Point
  /// How much the divisor grows across and down the square.
  private let depth: Point

  init(onto quad: Quad) {
    let right = quad.topRight - quad.bottomRight
    let bottom = quad.bottomLeft - quad.bottomRight
    let excess = quad.topLeft - quad.topRight + quad.bottomRight - quad.bottomLeft
    let fitted = Point(excess.cross(bottom), right.cross(excess)) / right.cross(bottom)
    // A quad that is not convex has no such map, and gets the affine one of its first three corners.
    let isConvex = fitted.x > -0.9 && fitted.y > -0.9 && fitted.sum() > -0.9 && fitted.max() < 10
    depth = isConvex ? fitted : .zero
    origin = quad.topLeft
    u = quad.topRight * (1 + depth.x) - origin
    v = quad.bottomLeft * (1 + depth.y) - origin
  }

  subscript(point: Point) -> Point { (origin + u * point.x + v * point.y) / max(1 + depth.dot(point), 0.05) }

  /// The rectangle from `low` to `high`, in the square's coordinates.
  func quad(from low: Point, to high: Point) -> Quad {
    Quad(self[low], self[Point(high.x, low.y)], self[high], self[Point(low.x, high.y)])
  }
}
