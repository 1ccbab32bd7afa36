import CImaging

/// Turns raw frames into luma and RGBA. It keeps working memory, so use it from one thread.
public final class FrameConverter {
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
    let isLumaFirst = frame.encoding == .yuyv
    guard let rgba else {
      let toLuma = isLumaFirst ? YUY2ToY : UYVYToY
      _ = toLuma(base, Int32(stride), luma.base, luma.stride32, luma.width32, luma.height32)
      return
    }
    // Every other byte is luma and the rest is a row of NV12's chroma, so one pass parts them. Going
    // a row at a time keeps both in the cache.
    let (width, constants) = (luma.width32, frame.colorimetry.exchangedConstants)
    let pairs = chroma.take(luma.width + 1)
    for row in 0..<luma.height {
      let (source, lumaRow) = (base + row * stride, luma.row(row))
      SplitUVPlane(source, 0, isLumaFirst ? lumaRow : pairs, 0, isLumaFirst ? pairs : lumaRow, 0, width, 1)
      if width % 2 == 1 { pairs[luma.width] = source[2 * luma.width + (isLumaFirst ? 1 : 0)] }
      NV21ToARGBMatrix(lumaRow, 0, pairs, 0, rgba.row(row), 0, constants, width, 1)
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
