import CImaging

/// Turns raw frames into luma and RGBA. It keeps working memory, so use it from one thread.
public final class FrameConverter {
  /// Packed YUV goes through planes a few rows at a time, so that they stay in the cache.
  private static let stripRows: Int = 8

  private let jpeg: JPEGDecoder = JPEGDecoder()
  private let chroma: Scratch<UInt8> = Scratch()

  public init() {}

  /// Writes the frame's luma and, if wanted, its colours. Both views have the frame's size.
  /// - Throws: If the frame is cut short or corrupt. The views then hold nothing of use.
  public func convert(_ frame: RawFrame, luma: PixelView, rgba: PixelView?) throws(ImageError) {
    precondition(luma.size == frame.size && (rgba?.size ?? frame.size) == frame.size)
    guard frame.isComplete, let base = frame.planes.0.bytes.start else {
      throw .damaged("the frame is cut short")
    }
    let stride = frame.planes.0.stride
    switch frame.encoding {
    case .jpeg:
      try jpeg.decode(frame.planes.0.bytes, into: rgba ?? luma)
      rgba?.copy(to: luma)
    case .rgba:
      let source = PixelView(base, size: frame.size, format: .rgba, stride: stride)
      source.copy(to: luma)
      if let rgba { source.copy(to: rgba) }
    case .rgb, .bgr:
      // libyuv names formats by a word's bits, so its RAW and RGB24 are R, G, B and B, G, R in memory.
      let (toLuma, toRGBA) = frame.encoding == .rgb ? (RAWToJ400, RGB24ToARGB) : (RGB24ToJ400, RAWToARGB)
      _ = toLuma(base, Int32(stride), luma.base, luma.stride32, luma.width32, luma.height32)
      if let rgba { _ = toRGBA(base, Int32(stride), rgba.base, rgba.stride32, rgba.width32, rgba.height32) }
    case .yuyv, .uyvy:
      convertPacked(frame, from: base, luma: luma, rgba: rgba)
    case .gray, .nv12, .yuv420, .yuv422, .yuv444:
      PixelView(base, size: frame.size, format: .gray, stride: stride).copy(to: luma)
      if let rgba { colorPlanar(frame, luma: luma, rgba: rgba) }
    }
  }

  private func convertPacked(
    _ frame: RawFrame, from base: UnsafePointer<UInt8>, luma: PixelView, rgba: PixelView?
  ) {
    let stride = frame.planes.0.stride
    let (toLuma, toPlanes) = frame.encoding == .yuyv ? (YUY2ToY, YUY2ToI422) : (UYVYToY, UYVYToI422)
    guard let rgba else {
      _ = toLuma(base, Int32(stride), luma.base, luma.stride32, luma.width32, luma.height32)
      return
    }
    let half = Int32(luma.width + 1) / 2
    let u = chroma.take(2 * Int(half) * Self.stripRows)
    let v = u + Int(half) * Self.stripRows
    for top in Swift.stride(from: 0, to: luma.height, by: Self.stripRows) {
      let rows = Int32(min(Self.stripRows, luma.height - top))
      _ = toPlanes(
        base + top * stride, Int32(stride), luma.row(top), luma.stride32, u, half, v, half, luma.width32, rows
      )
      I422ToARGBMatrix(
        luma.row(top), luma.stride32, v, half, u, half, rgba.row(top), rgba.stride32,
        frame.colorimetry.exchangedConstants, luma.width32, rows)
    }
  }

  private func colorPlanar(_ frame: RawFrame, luma: PixelView, rgba: PixelView) {
    let (_, u, v) = frame.planes
    let constants = frame.colorimetry.exchangedConstants
    switch frame.encoding {
    case .gray where frame.colorimetry.isFullRange:
      luma.copy(to: rgba)
    case .gray:
      I400ToARGB(luma.base, luma.stride32, rgba.base, rgba.stride32, rgba.width32, rgba.height32)
    case .nv12:
      NV21ToARGBMatrix(
        luma.base, luma.stride32, u.bytes.start, Int32(u.stride), rgba.base, rgba.stride32, constants,
        rgba.width32,
        rgba.height32)
    default:
      let convert =
        frame.encoding == .yuv420
        ? I420ToARGBMatrix : frame.encoding == .yuv422 ? I422ToARGBMatrix : I444ToARGBMatrix
      _ = convert(
        luma.base, luma.stride32, v.bytes.start, Int32(v.stride), u.bytes.start, Int32(u.stride), rgba.base,
        rgba.stride32,
        constants, rgba.width32, rgba.height32)
    }
  }
}

extension RawFrame.Colorimetry {
  fileprivate var exchangedConstants: UnsafePointer<YuvConstants>? {
    switch matrix {
    case .bt601: cimaging_yvu_601(isFullRange ? 1 : 0)
    case .bt709: cimaging_yvu_709(isFullRange ? 1 : 0)
    case .bt2020: cimaging_yvu_2020(isFullRange ? 1 : 0)
    }
  }
}
