/// A copy of a raw frame, still in its source's encoding, that outlives the source's buffer.
public struct StoredFrame: Sendable {
  private let encoding: RawFrame.Encoding
  private let colorimetry: RawFrame.Colorimetry
  private let planes: [(range: Range<Int>, stride: Int)]
  private let bytes: [UInt8]

  public let size: PixelSize

  public var byteCount: Int { bytes.count }

  public init(_ frame: RawFrame) {
    let sources = (0..<frame.encoding.planeCount).map(frame.usedPart(ofPlane:))
    var bytes: [UInt8] = []
    bytes.reserveCapacity(sources.reduce(0) { $0 + $1.bytes.count })
    planes = sources.map { plane in
      let start = bytes.count
      bytes.append(contentsOf: plane.bytes)
      return (start..<bytes.count, plane.stride)
    }
    self.bytes = bytes
    encoding = frame.encoding
    colorimetry = frame.colorimetry
    size = frame.size
  }

  /// The frame in RGBA, turned and then scaled down to `target`.
  public func image(turned orientation: Orientation, size target: PixelSize) throws(ImageError) -> Image {
    let converter = FrameConverter()
    func draw(from base: UnsafeRawPointer) throws(ImageError) -> Image {
      let frame = RawFrame(encoding, size: size, colorimetry: colorimetry) { index in
        let (range, stride) = planes[index]
        return RawFrame.Plane(
          UnsafeRawBufferPointer(start: base + range.lowerBound, count: range.count), stride: stride)
      }
      // A quarter turn swaps the sides, whichever way it goes.
      return try Image(size: orientation.applied(to: target), format: .rgba) { rgba throws(ImageError) in
        try converter.convert(frame, luma: nil, colors: [rgba])
      }
    }
    return try draw(from: bytes).turned(orientation)
  }
}

extension RawFrame {
  /// A plane without the rest of its buffer, which can be many times larger.
  fileprivate func usedPart(ofPlane index: Int) -> Plane {
    let plane = [planes.0, planes.1, planes.2][index]
    let extent = encoding.extent(ofPlane: index, for: size)
    let count =
      encoding == .jpeg
      ? JPEGSegments(plane.bytes).length ?? plane.bytes.count
      : plane.stride * (extent.height - 1) + extent.width
    return Plane(UnsafeRawBufferPointer(rebasing: plane.bytes.prefix(count)), stride: plane.stride)
  }
}
