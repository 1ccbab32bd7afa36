import BarcodeModel
import Pixels

/// The two small pictures that make up an ``Appearance``: a close-up of the symbol, turned as it is, and a wide shot
/// of the whole frame.
struct Portrait {
  /// The close-up has this many samples along the symbol, and a margin of this many around it.
  private static let symbolSamples: Int = 64
  static let margin: Int = 8
  private static let closeUpWidth: Int = symbolSamples + 2 * margin
  /// A whole block fits in the lowest close-up. That of a tall symbol shows its middle.
  private static let closeUpHeights: ClosedRange<Int> = (Miniature.Block.side + 2 * margin)...closeUpWidth
  private static let wideSize: PixelSize = PixelSize(width: 48, height: 32)

  let isLinear: Bool
  let closeUp: Miniature
  let wideShot: Miniature

  /// Nil for bytes that are no portrait, as a client's memory may hold.
  init?(_ appearance: Appearance) {
    let pixels = appearance.bytes.dropFirst()
    let widePixels = Self.wideSize.area
    let (height, rest) = (pixels.count - widePixels).quotientAndRemainder(dividingBy: Self.closeUpWidth)
    guard Self.closeUpHeights.contains(height), rest == 0 else { return nil }
    isLinear = appearance.bytes[0] == 1
    wideShot = Miniature(pixels.prefix(widePixels), width: Self.wideSize.width)
    closeUp = Miniature(pixels.dropFirst(widePixels), width: Self.closeUpWidth)
  }

  static func appearance(of barcode: Barcode, in pyramid: Pyramid, wideShot: Miniature) -> Appearance {
    let corners = barcode.corners
    let symbolHeight = min(corners.down.length / sampleStep(of: corners), Float(closeUpWidth))
    let height = (Int(symbolHeight / 2) * 2 + 2 * margin).clamped(to: closeUpHeights)
    let closeUp = closeUp(at: corners, size: PixelSize(width: closeUpWidth, height: height), in: pyramid)
    return Appearance(bytes: [barcode.format.isLinear ? 1 : 0] + wideShot.bytes + closeUp.bytes)
  }

  /// The picture's pixels to a sample of the close-up.
  static func sampleStep(of corners: Quad) -> Float { max(corners.across.length, 1) / Float(symbolSamples) }

  /// What a close-up with `extra` more samples on each side would show now.
  func closeUp(at corners: Quad, extra: Int, in pyramid: Pyramid) -> Miniature {
    let size = PixelSize(width: closeUp.width + 2 * extra, height: closeUp.height + 2 * extra)
    return Self.closeUp(at: corners, size: size, in: pyramid)
  }

  static func wideShot(of pyramid: Pyramid) -> Miniature {
    Miniature(size: wideSize, along: wideAxes(of: pyramid), in: pyramid)
  }

  static func wideAxes(of pyramid: Pyramid) -> Axes {
    let across = Float(pyramid.size.width) / Float(wideSize.width)
    let down = Float(pyramid.size.height) / Float(wideSize.height)
    return Axes(origin: .zero, u: Point(across, 0), v: Point(0, down))
  }

  private static func closeUp(at corners: Quad, size: PixelSize, in pyramid: Pyramid) -> Miniature {
    let u = corners.across.unit * sampleStep(of: corners)
    return Miniature(
      size: size, along: Axes(centring: size, on: corners.centre, u: u, v: u.perpendicular), in: pyramid)
  }
}
