import BarcodeModel
import Pixels

/// Cuts a candidate out upright, at a chosen size, with dark ink and full contrast.
final class PatchCutter {
  struct Patch {
    let pixels: PixelView
    let axes: Axes
    /// Whether the picture's ink was taken to be the lighter of the two.
    let isInverted: Bool
  }

  /// The largest symbol fits in this many pixels of a patch, which bounds the work on any one.
  private static let mostPixels: Float = 1_400_000
  /// Modules around the box for a quiet zone, which a piece of a crowd shares with its neighbours.
  private static let margin: (usual: Float, piece: Float) = (3.5, 1.5)
  /// A box is also this share too small at times.
  private static let marginShare: Float = 0.08
  /// No ink is wider than this many modules.
  private static let widestInk: Float = 5.5
  /// So many plain lines in a row, two pixels apart, are thicker than a symbol's own solid border.
  private static let quietLines: Int = 4
  private static let workPerPixel: (cut: Int, filter: Int) = (1, 2)

  private let storage: Scratch<UInt8> = Scratch()
  private let spare: Scratch<UInt8> = Scratch()
  private let evenLight: EvenLight = EvenLight()

  /// A candidate with its quiet zone, treated.
  func prepare(_ candidate: Candidate, in pyramid: Pyramid, _ treatment: Treatment) throws(Miss) -> Patch {
    let module = candidate.module
    let usualMargin = module * Self.margin.usual + candidate.extent * Self.marginShare
    let margin = candidate.source == .piece ? module * Self.margin.piece : usualMargin
    let step = module / treatment.pitch
    let size = (candidate.extent + 2 * margin) / step
    guard size.x * size.y < Self.mostPixels else { throw Miss(.tooLarge) }

    let patch = cut(
      candidate.box, from: pyramid, step: step, margin: margin, knownInverted: candidate.outline?.isInverted,
      inkSpan: treatment.isEvened ? Int(treatment.pitch * Self.widestInk) : nil)
    if treatment.isEvened {
      // Evening out the light amplifies the noise in shadows.
      patch.pixels.soften(reach: 1, spare: spare.view(patch.pixels.size))
      pyramid.meter.charge(patch.pixels.size.area * Self.workPerPixel.filter)
    }
    return patch
  }

  /// - Parameters:
  ///   - step: The picture's pixels to one of the patch's, along the box's sides.
  ///   - margin: How far to go beyond the box, in the picture's pixels.
  ///   - knownInverted: Whether the ink is light, if that need not be guessed.
  ///   - inkSpan: Evens out the light, taking no ink to be wider than this many of the patch's pixels.
  ///   - longestSide: The step is widened to keep the patch within this many pixels.
  func cut(
    _ box: Quad, from pyramid: Pyramid, step: Point, margin: Point, knownInverted: Bool? = nil,
    inkSpan: Int? = nil, longestSide: Float = 2400
  ) -> Patch {
    let extent = Point(box.across.length, box.down.length) + 2 * margin
    let step = pointwiseMax(step, extent / longestSide)
    let size = PixelSize(width: Int(extent.x / step.x) + 2, height: Int(extent.y / step.y) + 2)
    let u = box.across.unit * step.x
    let v = box.down.unit * step.y
    let far = Point(Float(size.width), Float(size.height))
    let axes = Axes(origin: box.centre - u * far.x / 2 - v * far.y / 2, u: u, v: v)

    let pixels = storage.view(size)
    pyramid.cut(pixels, along: axes)
    pyramid.meter.charge(size.area * Self.workPerPixel.cut)
    let inset = SIMD2<Int>(margin / step, rounding: .down)
    let inside = pixels.cropped(x: inset.x..<size.width - inset.x, y: inset.y..<size.height - inset.y)
    let range = inside.range()
    let isInverted = knownInverted ?? Self.looksInverted(pixels, inset: inset, range: range)
    if !axes.quad(from: .zero, to: far).points.allSatisfy(pyramid.contains) {
      pyramid.paintBeyond(pixels, along: axes, isInverted ? range.lowerBound : range.upperBound)
    }
    if isInverted { pixels.invert() }
    if let inkSpan { evenLight.apply(to: pixels, span: inkSpan) }
    pixels.stretch(isInverted || inkSpan != nil ? inside.range() : range)
    return Patch(pixels: pixels, axes: axes, isInverted: isInverted)
  }

  /// A symbol lies in a quiet zone of its paper's colour, so it is inverted if three sides have a dark one.
  private static func looksInverted(_ patch: PixelView, inset: SIMD2<Int>, range: ClosedRange<UInt8>) -> Bool
  {
    let middle = UInt8((Int(range.lowerBound) + Int(range.upperBound)) / 2)
    let size = SIMD2(patch.width, patch.height)
    let sides = [
      (axis: 0, isFar: false), (axis: 0, isFar: true), (axis: 1, isFar: false), (axis: 1, isFar: true),
    ]
    let darkSides = sides.count { axis, isFar in
      let length = size[axis]
      let depth = size[1 - axis]
      // The middle three fifths, since the box's corners may lie off the symbol.
      let trim = inset[axis] + (length - 2 * inset[axis]) / 5
      let along = stride(from: trim, to: length - trim, by: 3)
      var darkLines = 0
      for line in stride(from: min(2 * inset[1 - axis], depth / 3), through: 0, by: -2) {
        let position = isFar ? depth - 1 - line : line
        let light = along.count { (axis == 0 ? patch.row(position)[$0] : patch.row($0)[position]) > middle }
        if light == along.underestimatedCount { return false }
        darkLines = light == 0 ? darkLines + 1 : 0
        if darkLines == quietLines { return true }
      }
      return false
    }
    return darkSides >= 3
  }
}
