import BarcodeModel
import Pixels

/// Cuts a candidate out upright, at a chosen size and with full contrast.
final class PatchCutter {
  private let storage: Scratch<UInt8> = Scratch()

  /// The pixels are valid until the next call.
  /// - Parameters:
  ///   - step: The picture's pixels to one of the patch's, along the box's sides.
  ///   - margin: How far to go beyond the box, in the picture's pixels.
  ///   - longestSide: The step is widened to keep the patch within this many pixels.
  func cut(_ box: Quad, from pyramid: Pyramid, step: Point, margin: Point, longestSide: Float = 2400) -> (
    pixels: PixelView, axes: Axes
  ) {
    let extent = Point(box.across.length, box.down.length) + 2 * margin
    let step = pointwiseMax(step, extent / longestSide)
    let size = PixelSize(width: Int(extent.x / step.x) + 2, height: Int(extent.y / step.y) + 2)
    let axes = Axes(centring: size, on: box.centre, u: box.across.unit * step.x, v: box.down.unit * step.y)
    let pixels = storage.view(size)
    pyramid.cut(pixels, along: axes)
    pyramid.meter.charge(size.area)
    let inset = SIMD2<Int>(margin / step, rounding: .down)
    pixels.stretch(
      pixels.cropped(x: inset.x..<size.width - inset.x, y: inset.y..<size.height - inset.y).range())
    return (pixels, axes)
  }
}
