import CImaging

/// Turns raw frames into luma, RGBA and video. It keeps working memory, so use it from one thread.
public final class FrameConverter {
  private let jpeg: JPEGDecoder = JPEGDecoder()
  private let chroma: Scratch<UInt8> = Scratch()
  private let shrunk: (luma: Scratch<UInt8>, chroma: Scratch<UInt8>) = (Scratch(), Scratch())
  /// Whole pictures that the caller has no view for.
  private let interim: (luma: Scratch<UInt8>, rgba: Scratch<UInt8>) = (Scratch(), Scratch())

  public init() {}

  /// Writes the frame's luma and its colours, each if wanted. Both views have the frame's size.
  /// - Throws: If the frame is cut short or corrupt. The views then hold nothing of use.
  public func convert(_ frame: RawFrame, luma: PixelView?, rgba: PixelView?) throws(ImageError) {
    precondition((luma?.size ?? frame.size) == frame.size && (rgba?.size ?? frame.size) == frame.size)
    let first = try frame.firstPlane()
    let (base, stride) = (first.base, first.stride)
    switch frame.encoding {
    case .jpeg:
      // With no view, it is decoded all the same, since only that tells whether it is whole.
      guard let rgba else {
        return try jpeg.decode(frame.planes.0.bytes, into: luma ?? interim.luma.view(frame.size))
      }
      if let planar = try planes(of: frame, luma: luma) { return planar.color(rgba) }
      try jpeg.decode(frame.planes.0.bytes, into: rgba)
      if let luma { rgba.copy(to: luma) }
    case .rgba:
      let source = PixelView(base, size: frame.size, format: .rgba, stride: stride)
      if let luma { source.copy(to: luma) }
      if let rgba { source.copy(to: rgba) }
    case .rgb, .bgr:
      // libyuv names formats by a word's bits, so its RAW and RGB24 are R, G, B and B, G, R in memory.
      let (toLuma, toRGBA) = frame.encoding == .rgb ? (RAWToJ400, RGB24ToARGB) : (RGB24ToJ400, RAWToARGB)
      if let luma { _ = toLuma(base, Int32(stride), luma.base, luma.stride32, luma.width32, luma.height32) }
      if let rgba { _ = toRGBA(base, Int32(stride), rgba.base, rgba.stride32, rgba.width32, rgba.height32) }
    case .yuyv, .uyvy:
      convertPacked(frame, from: base, luma: luma, rgba: rgba)
    case .nv12:
      if let luma { first.copy(to: luma) }
      guard let rgba else { return }
      let pairs = frame.planes.1
      NV21ToARGBMatrix(
        first.base, first.stride32, pairs.bytes.start, Int32(pairs.stride), rgba.base, rgba.stride32,
        frame.colorimetry.exchangedConstants, rgba.width32, rgba.height32)
    case .gray, .yuv420, .yuv422, .yuv444:
      if let luma { first.copy(to: luma) }
      if let rgba { PlanarFrame(frame, luma: first).color(rgba) }
    }
  }

  /// Writes the frame's luma if wanted, its colours to any number of RGBA views of its size or smaller,
  /// and its picture to videos of any size. It is decoded once, and scaled before its colours are worked out.
  public func convert(_ frame: RawFrame, luma: PixelView?, colors: [PixelView], videos: [VideoView] = [])
    throws(ImageError)
  {
    precondition((luma?.size ?? frame.size) == frame.size)
    if videos.isEmpty, colors.count <= 1, colors.allSatisfy({ $0.size == frame.size }) {
      return try convert(frame, luma: luma, rgba: colors.first)
    }
    guard let planar = try planes(of: frame, luma: luma) else {
      let whole = interim.rgba.view(frame.size, .rgba)
      try convert(frame, luma: luma, rgba: whole)
      for rgba in colors { whole.shrink(into: rgba) }
      for video in videos { video.draw(rgba: whole, space: shrunk.luma) }
      return
    }
    for rgba in colors { color(planar, into: rgba) }
    for video in videos { draw(planar, into: video) }
  }

  /// A frame's thumbnail. Of a JPEG, no more is decoded than that takes.
  public func thumbnail(of frame: RawFrame) throws(ImageError) -> Thumbnail {
    if frame.encoding == .jpeg {
      return try jpeg.decodeThumbnail(frame.planes.0.bytes, size: frame.size, space: interim.luma)
    }
    let luma = interim.luma.view(frame.size)
    try convert(frame, luma: luma, rgba: nil)
    return Thumbnail(of: luma)
  }

  private func color(_ planar: PlanarFrame, into rgba: PixelView) {
    if rgba.size == planar.luma.size { return planar.color(rgba) }
    let small = PlanarFrame(
      planar.encoding, colorimetry: planar.colorimetry, luma: shrunk.luma.view(rgba.size),
      space: shrunk.chroma)
    planar.shrink(into: small)
    small.color(rgba)
  }

  private func draw(_ planar: PlanarFrame, into video: VideoView) {
    if planar.colorimetry.matrix == .bt601 || planar.chroma == nil { return video.draw(planar) }
    // libyuv changes a matrix only by way of RGB.
    let whole = interim.rgba.view(planar.luma.size, .rgba)
    planar.color(whole)
    video.draw(rgba: whole, space: shrunk.luma)
  }

  private func convertPacked(
    _ frame: RawFrame, from base: UnsafePointer<UInt8>, luma: PixelView?, rgba: PixelView?
  ) {
    let stride = frame.planes.0.stride
    let isLumaFirst = frame.encoding == .yuyv
    guard let rgba else {
      let toLuma = isLumaFirst ? YUY2ToY : UYVYToY
      if let luma { _ = toLuma(base, Int32(stride), luma.base, luma.stride32, luma.width32, luma.height32) }
      return
    }
    // Where no luma is wanted, each of its rows takes the place of the last.
    let luma = luma ?? PixelView(interim.luma.take(rgba.width), size: rgba.size, format: .gray, stride: 0)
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

  /// Writes the luma if wanted, and gives the frame as planes. Nil, with nothing written, if it is not YUV.
  private func planes(of frame: RawFrame, luma: PixelView?) throws(ImageError) -> PlanarFrame? {
    let source = try frame.firstPlane()
    switch frame.encoding {
    case .rgb, .bgr, .rgba:
      return nil
    case .jpeg:
      return try jpeg.decodePlanes(
        frame.planes.0.bytes, luma: luma ?? interim.luma.view(frame.size), chromaSpace: chroma)
    case .gray, .yuv420, .yuv422, .yuv444:
      if let luma { source.copy(to: luma) }
      return PlanarFrame(frame, luma: source)
    case .nv12:
      if let luma { source.copy(to: luma) }
      let planar = PlanarFrame(.yuv420, colorimetry: frame.colorimetry, luma: source, space: chroma)
      guard let (u, v) = planar.chroma else { return nil }
      let pairs = frame.planes.1
      SplitUVPlane(
        pairs.bytes.start, Int32(pairs.stride), u.base, u.stride32, v.base, v.stride32, u.width32, u.height32)
      return planar
    case .yuyv, .uyvy:
      let luma = luma ?? interim.luma.view(frame.size)
      let planar = PlanarFrame(.yuv422, colorimetry: frame.colorimetry, luma: luma, space: chroma)
      guard let (u, v) = planar.chroma else { return nil }
      let split = frame.encoding == .yuyv ? YUY2ToI422 : UYVYToI422
      _ = split(
        source.base, source.stride32, luma.base, luma.stride32, u.base, u.stride32, v.base, v.stride32,
        luma.width32, luma.height32)
      return planar
    }
  }
}

extension RawFrame {
  /// The start and stride of the first plane, which is the luma where the encoding has planes.
  fileprivate func firstPlane() throws(ImageError) -> PixelView {
    guard isComplete, let base = planes.0.bytes.start else { throw .damaged("the frame is cut short") }
    return PixelView(base, size: size, format: .gray, stride: planes.0.stride)
  }
}
