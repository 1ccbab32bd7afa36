import BarcodeModel
import Pixels

/// Reads matrix and stacked symbols: cuts a candidate out upright at a good size, treats it, and
/// hands it to zxing-cpp.
final class AreaReader {
  /// One way to present a candidate.
  struct Treatment {
    /// Pixels to a module in the patch.
    var pitch: Float = 4
    var sharpening: Float = 0
    var isDenoised: Bool = false
    /// Goes against the guess at which of dark and light is the ink.
    var isContrary: Bool = false
  }

  /// The cheapest and likeliest first.
  static let treatments: [Treatment] = [
    Treatment(sharpening: 0.75), Treatment(pitch: 5, sharpening: 3, isDenoised: true),
    Treatment(pitch: 3.5, isDenoised: true), Treatment(sharpening: 0.75, isContrary: true),
    Treatment(pitch: 6, sharpening: 7, isDenoised: true), Treatment(pitch: 6.5, sharpening: 1.5),
  ]

  private static let longestSide: Float = 2400

  private let patches: (main: Scratch<UInt8>, soft: Scratch<UInt8>, spare: Scratch<UInt8>) = (
    Scratch(), Scratch(), Scratch()
  )

  func read(_ candidate: Candidate, in pyramid: Pyramid, treatment: Treatment) -> Barcode? {
    let box = candidate.box
    let isStacked = candidate.kind == .stacked
    // A row of a stacked symbol is some three modules high, and needs fewer pixels than that.
    let module = isStacked ? Point(candidate.module.x, candidate.module.x * 1.5) : candidate.module
    let extent = Point(box.across.length, box.down.length)
    let margin = isStacked ? module * Point(16, 4) + extent * 0.08 : module * 4 + extent * 0.08
    let step = pointwiseMax(module / treatment.pitch, (extent + 2 * margin) / Self.longestSide)
    let size = PixelSize(
      width: Int((extent.x + 2 * margin.x) / step.x) + 1, height: Int((extent.y + 2 * margin.y) / step.y) + 1)
    let (u, v) = (box.across.unit * step.x, box.down.unit * step.y)
    let axes = Axes(origin: box.centre - u * Float(size.width) / 2 - v * Float(size.height) / 2, u: u, v: v)

    let patch = patches.main.view(size)
    pyramid.cut(patch, along: axes)
    let inset = (x: Int(margin.x / step.x), y: Int(margin.y / step.y))
    let inside = patch.cropped(x: inset.x..<size.width - inset.x, y: inset.y..<size.height - inset.y)
    var range = inside.range()
    let isCut = !axes.quad(from: .zero, to: Point(Float(size.width), Float(size.height))).points.allSatisfy(
      pyramid.contains)
    let isInverted = (!isCut && Self.looksInverted(patch, inset: inset, range: range)) != treatment.isContrary
    if isCut { pyramid.cut(patch, along: axes, outside: isInverted ? range.lowerBound : range.upperBound) }
    if isInverted {
      patch.invert()
      range = ~range.upperBound...(~range.lowerBound)
    }
    patch.stretch(range)
    enhance(patch, treatment)

    guard var barcode = ZXing.read(patch, as: .photo, formats: candidate.formats) else { return nil }
    barcode.corners = barcode.corners.map { axes[$0] }
    return barcode
  }

  private func enhance(_ patch: PixelView, _ treatment: Treatment) {
    let (soft, spare) = (patches.soft.view(patch.size), patches.spare.view(patch.size))
    if treatment.isDenoised { patch.soften(reach: 1, spare: spare) }
    guard treatment.sharpening > 0 else { return }
    patch.copy(to: soft)
    for reach in 1...(treatment.pitch < 4.5 ? 2 : 3) { soft.soften(reach: reach, spare: spare) }
    patch.sharpen(against: soft, amount: treatment.sharpening)
  }

  /// A symbol lies in a quiet zone of its paper's colour, so look just outside it for the flattest line.
  private static func looksInverted(_ patch: PixelView, inset: (x: Int, y: Int), range: ClosedRange<UInt8>)
    -> Bool
  {
    let middle = (Int(range.lowerBound) + Int(range.upperBound)) / 2
    var votes = 0
    for (isRow, isFar) in [(true, false), (true, true), (false, false), (false, true)] {
      let (length, depth) = isRow ? (patch.width, patch.height) : (patch.height, patch.width)
      let (start, reach) = isRow ? (inset.x, inset.y) : (inset.y, inset.x)
      let span = stride(
        from: start + (length - 2 * start) / 4, to: length - start - (length - 2 * start) / 4, by: 3)
      for line in stride(from: min(2 * reach, depth / 3), through: 0, by: -2) {
        let position = isFar ? depth - 1 - line : line
        var (light, count) = (0, 0)
        for along in span {
          if Int(isRow ? patch.row(position)[along] : patch.row(along)[position]) > middle { light += 1 }
          count += 1
        }
        // The first plain line may be the symbol's own solid border, which a light one then outvotes.
        if light == count { votes += 2 } else if light == 0 { votes -= 1 }
        if light == count, votes > 0 { break }
      }
    }
    return votes < -8
  }
}
