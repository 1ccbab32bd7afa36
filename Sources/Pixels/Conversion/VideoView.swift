import CImaging

/// A picture as video encoders take it, in memory that something else owns: planes of Y, U and V by
/// BT.601, in limited range, with chroma halved both ways. Its sides are even.
public struct VideoView {
  private static let black: UInt8 = 16
  private static let neutralChroma: UInt8 = 128

  let luma: PixelView
  let u: PixelView
  let v: PixelView

  public var size: PixelSize { luma.size }

  /// The bytes that `init(_:size:)` needs.
  public static func byteCount(for size: PixelSize) -> Int {
    (stride(for: size.width) + stride(for: size.width / 2)) * size.height
  }

  /// GStreamer's I420 has rows of a multiple of four bytes.
  private static func stride(for width: Int) -> Int { (width + 3) / 4 * 4 }

  public func fillWithBlack() {
    luma.fill(Self.black)
    u.fill(Self.neutralChroma)
    v.fill(Self.neutralChroma)
  }

  /// Makes this view black, but for the largest part in its middle that has the shape of `picture`.
  /// - Returns: That part.
  public func letterboxed(for picture: PixelSize) -> VideoView {
    let scale = min(Double(size.width) / Double(picture.width), Double(size.height) / Double(picture.height))
    func part(_ side: Int, of room: Int) -> Range<Int> {
      let length = max(2, Int((Double(side) * scale / 2).rounded()) * 2)
      // A shape that differs only by the rounding of its sides gets no bars.
      if room - length <= 2 { return 0..<room }
      let start = (room - length) / 4 * 2
      return start..<start + length
    }
    let x = part(picture.width, of: size.width)
    let y = part(picture.height, of: size.height)
    if x.count == size.width, y.count == size.height { return self }
    fillWithBlack()
    let chromaX = x.lowerBound / 2..<x.upperBound / 2
    let chromaY = y.lowerBound / 2..<y.upperBound / 2
    return VideoView(
      luma: luma.cropped(x: x, y: y), u: u.cropped(x: chromaX, y: chromaY),
      v: v.cropped(x: chromaX, y: chromaY))
  }

  /// Scales planes that are grey or by BT.601 to fill this view.
  func draw(_ frame: PlanarFrame) {
    let kept = frame.luma.size.even
    frame.luma.topLeft(kept).resize(into: luma)
    if frame.colorimetry.isFullRange { luma.narrowRange(to: 16...235) }
    guard let chroma = frame.chroma else {
      u.fill(Self.neutralChroma)
      v.fill(Self.neutralChroma)
      return
    }
    for (source, target) in [(chroma.u, u), (chroma.v, v)] {
      source.topLeft(frame.encoding.extent(ofPlane: 1, for: kept)).resize(into: target)
      if frame.colorimetry.isFullRange { target.narrowRange(to: 16...240) }
    }
  }

  /// Scales RGBA to fill this view.
  func draw(rgba: PixelView, space: Scratch<UInt8>) {
    var source = rgba.topLeft(rgba.size.even)
    if source.size != size {
      let scaled = space.view(size, .rgba)
      source.resize(into: scaled)
      source = scaled
    }
    ABGRToI420(
      source.base, source.stride32, luma.base, luma.stride32, u.base, u.stride32, v.base, v.stride32,
      luma.width32, luma.height32)
  }
}

extension VideoView {
  /// Planes that follow one another, as GStreamer lays out I420.
  public init(_ base: UnsafeMutablePointer<UInt8>, size: PixelSize) {
    precondition(size.width.isMultiple(of: 2) && size.height.isMultiple(of: 2))
    let half = PixelSize(width: size.width / 2, height: size.height / 2)
    luma = PixelView(base, size: size, format: .gray, stride: Self.stride(for: size.width))
    u = PixelView(luma.row(size.height), size: half, format: .gray, stride: Self.stride(for: half.width))
    v = PixelView(u.row(half.height), size: half, format: .gray, stride: u.stride)
  }
}

extension Orientation {
  /// Writes `source`, turned, to a view of the turned size.
  public func apply(_ source: VideoView, to target: VideoView) {
    apply(source.luma, to: target.luma)
    apply(source.u, to: target.u)
    apply(source.v, to: target.v)
  }
}

extension PixelSize {
  /// Without an odd last row or column, unless that is the only one. Scaling by one pixel would blur all.
  fileprivate var even: PixelSize {
    PixelSize(width: max(1, width / 2 * 2), height: max(1, height / 2 * 2))
  }
}

extension PixelView {
  fileprivate func topLeft(_ size: PixelSize) -> PixelView { cropped(x: 0..<size.width, y: 0..<size.height) }

  /// Maps a plane's 0 to 255 onto a narrower range, in 16 bits so that it is vectorised.
  fileprivate func narrowRange(to range: ClosedRange<UInt16>) {
    let gain = UInt16(range.count)
    let offset = range.lowerBound * 256 + gain / 2
    for y in 0..<height {
      let pixels = row(y)
      for x in 0..<width { pixels[x] = UInt8(truncatingIfNeeded: (UInt16(pixels[x]) &* gain &+ offset) >> 8) }
    }
  }
}
