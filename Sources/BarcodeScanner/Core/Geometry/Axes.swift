import BarcodeModel
import Glibc
import Pixels

extension Point {
  init(angle: Float) { self.init(cos(angle), sin(angle)) }

  /// As a complex number, squared. Opposite directions become the same, and so can be averaged.
  var doubled: Point { Point(x * x - y * y, 2 * x * y) }
  /// The unit direction that ``doubled`` would turn into this one.
  var halved: Point { Point(angle: atan2(y, x) / 2) }
}

/// An affine map from a patch's coordinates to the picture's.
struct Axes {
  var origin: Point = .zero
  /// One step across and one step down.
  var u: Point = Point(1, 0)
  var v: Point = Point(0, 1)

  subscript(point: Point) -> Point { origin + u * point.x + v * point.y }
  subscript(x: Float, y: Float) -> Point { origin + u * x + v * y }

  /// The patch coordinates of a point in the picture.
  func locate(_ point: Point) -> Point {
    let offset = point - origin
    return Point(offset.cross(v), u.cross(offset)) / u.cross(v)
  }

  /// The map that applies `inner` first.
  func following(_ inner: Axes) -> Axes {
    Axes(origin: self[inner.origin], u: self[inner.u] - origin, v: self[inner.v] - origin)
  }

  var inverse: Axes {
    Axes(origin: locate(.zero), u: locate(origin + Point(1, 0)), v: locate(origin + Point(0, 1)))
  }

  /// The rectangle from `low` to `high` in patch coordinates.
  func quad(from low: Point, to high: Point) -> Quad {
    Quad(self[low], self[high.x, low.y], self[high], self[low.x, high.y])
  }
}

extension Axes {
  /// Those of a patch whose middle lies on a point.
  init(centring size: PixelSize, on centre: Point, u: Point, v: Point) {
    self.init(origin: centre - (u * Float(size.width) + v * Float(size.height)) / 2, u: u, v: v)
  }
}

extension Quad {
  /// A parallelogram from its centre and its two sides.
  init(centre: Point, across: Point, down: Point) {
    self = Axes(origin: centre, u: across, v: down).quad(from: Point(-0.5, -0.5), to: Point(0.5, 0.5))
  }

  static let nowhere: Quad = Quad(.zero, .zero, .zero, .zero)

  var area: Float { abs(across.cross(down)) }

  func scaled(by factor: Float) -> Quad {
    let centre = centre
    return map { centre + ($0 - centre) * factor }
  }

  /// Whether two convex outlines overlap, which they do unless a side of one separates them.
  func intersects(_ other: Quad) -> Bool {
    [across, down, other.across, other.down].allSatisfy { side in
      let ours = offsets(from: side)
      let theirs = other.offsets(from: side)
      return ours.min() <= theirs.max() && theirs.min() <= ours.max()
    }
  }

  private func offsets(from side: Point) -> SIMD4<Float> {
    SIMD4(side.cross(topLeft), side.cross(topRight), side.cross(bottomRight), side.cross(bottomLeft))
  }

  func coincides(with other: Quad) -> Bool { contains(other.centre) || other.contains(centre) }

  /// Whether two boxes have about the same place and size, as two looks at one thing do.
  func resembles(_ other: Quad) -> Bool {
    let mostAreaRatio: Float = 1.7
    let mostShift = 0.2 * area.squareRoot()
    return max(area, other.area) < mostAreaRatio * min(area, other.area)
      && (centre - other.centre).length < mostShift
  }
}

extension PixelView {
  /// The columns and rows of this view that a quad and a margin around it reach.
  func span(of quad: Quad, margin: Int = 0) -> (columns: Range<Int>, rows: Range<Int>) {
    func span(_ low: Float, _ high: Float, limit: Int) -> Range<Int> {
      guard low <= high else { return 0..<0 }
      let whole = 0...Float(limit)
      let first = Int((low - Float(margin)).clamped(to: whole))
      return first..<Int((high + Float(margin)).clamped(to: whole))
    }
    let (low, high) = quad.bounds
    return (span(low.x, high.x, limit: width), span(low.y, high.y, limit: height))
  }
}
