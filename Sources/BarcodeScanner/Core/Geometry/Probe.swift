import BarcodeModel
import Pixels

/// Reads the grey level at any point of a picture, bilinearly. Beyond the border it is the border's.
struct Probe {
  private let pixels: PixelView
  private let scale: Float
  private let limit: Point
  /// The way to the next pixel across and down. In a picture one pixel wide or high there is none.
  private let next: (across: Int, down: Int)

  /// `scale` turns the points that will be given into these pixels.
  init(_ pixels: PixelView, scale: Float = 1) {
    self.pixels = pixels
    self.scale = scale
    limit = pointwiseMax(Point(Float(pixels.width), Float(pixels.height)) - 1.01, .zero)
    next = (pixels.width > 1 ? 1 : 0, pixels.height > 1 ? pixels.stride : 0)
  }

  @inline(__always)
  subscript(point: Point) -> Float {
    let at = point * scale - 0.5
    // Written so that a coordinate that is not a number becomes 0.
    let x = at.x > 0 ? (at.x < limit.x ? at.x : limit.x) : 0
    let y = at.y > 0 ? (at.y < limit.y ? at.y : limit.y) : 0
    let column = Int(x)
    let row = Int(y)
    let above = pixels.row(row) + column
    let below = above + next.down
    let right = x - Float(column)
    let top = Float(above[0]) + (Float(above[next.across]) - Float(above[0])) * right
    let bottom = Float(below[0]) + (Float(below[next.across]) - Float(below[0])) * right
    return top + (bottom - top) * (y - Float(row))
  }
}
