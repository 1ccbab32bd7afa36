import BarcodeModel
import Pixels

/// Cuts a candidate out upright, at a chosen size, with dark ink and full contrast.
final class PatchCutter {
  struct Patch {
    let pixels: PixelView
    let axes: Axes

    /// The grey levels between ink and paper in the picture.
    let contrast: Int
  }

  private let storage: Scratch<UInt8> = Scratch()
  private let evenLight: EvenLight = EvenLight()

  /// - Parameters:
  ///   - step: The picture's pixels to one of the patch's, along the box's sides.
  ///   - margin: How far to go beyond the box, in the picture's pixels.
  ///   - isContrary: Goes against the guess at which of dark and light is the ink.
  ///   - inkSpan: Evens out the light, taking no ink to be wider than this many of the patch's pixels.
  ///   - longestSide: The step is widened to keep the patch within this many pixels.
  func cut(
    _ box: Quad, from pyramid: Pyramid, step: Point, margin: Point, isContrary: Bool = false,
    inkSpan: Int? = nil, longestSide: Float = 2400
  ) -> Patch {
    let extent = Point(box.across.length, box.down.length) + 2 * margin
    let step = pointwiseMax(step, extent / longestSide)
    let size = PixelSize(width: Int(extent.x / step.x) + 2, height: Int(extent.y / step.y) + 2)
    let (u, v) = (box.across.unit * step.x, box.down.unit * step.y)
    let far = Point(Float(size.width), Float(size.height))
    let axes = Axes(origin: box.centre - u * far.x / 2 - v * far.y / 2, u: u, v: v)

    let pixels = storage.view(size)
    pyramid.cut(pixels, along: axes)
    let inset = (x: Int(margin.x / step.x), y: Int(margin.y / step.y))
    let inside = pixels.cropped(x: inset.x..<size.width - inset.x, y: inset.y..<size.height - inset.y)
    let range = inside.range()
    let isInverted = Self.looksInverted(pixels, inset: inset, range: range) != isContrary
    if !axes.quad(from: .zero, to: far).points.allSatisfy(pyramid.contains) {
      pyramid.paintBeyond(pixels, along: axes, isInverted ? range.lowerBound : range.upperBound)
    }
    if isInverted { pixels.invert() }
    if let inkSpan { evenLight.apply(to: pixels, span: inkSpan) }
    pixels.stretch(isInverted || inkSpan != nil ? inside.range() : range)
    return Patch(pixels: pixels, axes: axes, contrast: range.count)
  }

  /// A symbol lies in a quiet zone of its paper's colour. From each side of the box this looks for
  /// the innermost two plain lines that are thicker than a symbol's own solid border.
  private static func looksInverted(_ patch: PixelView, inset: (x: Int, y: Int), range: ClosedRange<UInt8>)
    -> Bool
  {
    let middle = (Int(range.lowerBound) + Int(range.upperBound)) / 2
    var darkSides = 0
    for (isRow, isFar) in [(true, false), (true, true), (false, false), (false, true)] {
      let (length, depth) = isRow ? (patch.width, patch.height) : (patch.height, patch.width)
      let (start, reach) = isRow ? (inset.x, inset.y) : (inset.y, inset.x)
      let trim = start + (length - 2 * start) / 5
      var darkLines = 0
      for line in stride(from: min(2 * reach, depth / 3), through: 0, by: -2) {
        let position = isFar ? depth - 1 - line : line
        var (light, count) = (0, 0)
        for along in stride(from: trim, to: length - trim, by: 3) {
          if Int(isRow ? patch.row(position)[along] : patch.row(along)[position]) > middle { light += 1 }
          count += 1
        }
        if light == count { break }
        darkLines = light == 0 ? darkLines + 1 : 0
        if darkLines == 4 {
          darkSides += 1
          break
        }
      }
    }
    return darkSides >= 3
  }
}
