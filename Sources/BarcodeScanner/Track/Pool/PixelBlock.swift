import BarcodeModel
import Pixels

/// A few pixels over which the light is taken to be even. It is low because flicker changes from row to row.
struct PixelBlock {
  static let width: Int = 16
  static let height: Int = 4

  /// Its top left corner.
  let x: Int
  let y: Int

  var centre: Point { Point(Float(x + Self.width / 2), Float(y + Self.height / 2)) }

  /// The block's grey levels.
  /// - Precondition: The block lies inside the view when it is shifted so.
  func levels(in view: PixelView, across: Int = 0, down: Int = 0) -> Levels {
    Levels(corner: view.row(y &+ down) + (x &+ across), stride: view.stride)
  }

  struct Levels {
    fileprivate let corner: UnsafeMutablePointer<UInt8>
    fileprivate let stride: Int

    /// The sum of the products of both blocks' levels, each less its mean.
    func dot(_ other: Levels) -> Float {
      var ours: Int32 = 0
      var theirs: Int32 = 0
      var products: Int32 = 0
      for row in 0..<PixelBlock.height {
        let first = corner + row &* stride
        let second = other.corner + row &* other.stride
        for column in 0..<PixelBlock.width {
          ours &+= Int32(first[column])
          theirs &+= Int32(second[column])
          products &+= Int32(first[column]) &* Int32(second[column])
        }
      }
      let count = Int32(PixelBlock.width * PixelBlock.height)
      return Float(products &* count &- ours &* theirs) / Float(count)
    }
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
