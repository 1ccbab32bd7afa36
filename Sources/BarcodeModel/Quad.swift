import Glibc

/// A position in pixels from the picture's top left corner, with y growing downwards.
public typealias Point = SIMD2<Float>

/// A symbol's own four corners, wherever they lie in the picture.
public struct Quad: Equatable, Sendable {
  public var topLeft: Point
  public var topRight: Point
  public var bottomRight: Point
  public var bottomLeft: Point

  /// Takes the corners in the order of ``points``.
  public init(_ topLeft: Point, _ topRight: Point, _ bottomRight: Point, _ bottomLeft: Point) {
    self.topLeft = topLeft
    self.topRight = topRight
    self.bottomRight = bottomRight
    self.bottomLeft = bottomLeft
  }

  /// The corners from the top left to the bottom left.
  public var points: [Point] { [topLeft, topRight, bottomRight, bottomLeft] }

  /// The mean of the corners.
  public var centre: Point { (topLeft + topRight + bottomRight + bottomLeft) / 4 }

  /// From the middle of the left side to the middle of the right.
  public var across: Point { (topRight - topLeft + bottomRight - bottomLeft) / 2 }

  /// From the middle of the top side to the middle of the bottom.
  public var down: Point { (bottomLeft - topLeft + bottomRight - topRight) / 2 }

  /// Whether the corners run anticlockwise, as in a mirror.
  public var isMirrored: Bool { across.x * down.y < across.y * down.x }

  /// Degrees from 0 to 359, clockwise; 0 is upright.
  public var angle: Int {
    // In a mirror image the top runs from right to left while the symbol stands upright.
    let reading = isMirrored ? -across : across
    return ((Int(exactly: (atan2(reading.y, reading.x) * 180 / .pi).rounded()) ?? 0) + 360) % 360
  }

  /// The quad with each corner moved by `transform`.
  public func map(_ transform: (Point) -> Point) -> Quad {
    Quad(transform(topLeft), transform(topRight), transform(bottomRight), transform(bottomLeft))
  }

  /// Whether `point` lies strictly inside. The quad must be convex.
  @inlinable public func contains(_ point: Point) -> Bool {
    func side(_ from: Point, _ to: Point) -> Float {
      (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
    }
    let top = side(topLeft, topRight)
    return top * side(topRight, bottomRight) > 0 && top * side(bottomRight, bottomLeft) > 0
      && top * side(bottomLeft, topLeft) > 0
  }
}
