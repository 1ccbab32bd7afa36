import Pixels
import Posix
import TextureSink

/// The rings that a camera fills, with the size of the frames now going into them.
public struct CameraOutput: Sendable {
  public var size: PixelSize
  /// RGBA, for previews.
  public let texture: RingWriter
  /// Grey, for scanning. A frame has the same number in both rings.
  public let luma: RingWriter

  init(size: PixelSize) throws(SystemError) {
    self.size = size
    texture = try RingWriter(width: size.width, height: size.height, bytesPerPixel: PixelFormat.rgba.rawValue)
    luma = try RingWriter(width: size.width, height: size.height, bytesPerPixel: PixelFormat.gray.rawValue)
  }
}

/// Converts raw frames straight into ring slots. Every source's frames pass through here.
public final class FramePublisher {
  public private(set) var output: CameraOutput

  private let orientation: Orientation
  private let converter: FrameConverter = FrameConverter()
  private let unturned: (luma: Scratch<UInt8>, rgba: Scratch<UInt8>) = (Scratch(), Scratch())
  private var published: UInt64 = 0

  public init(sourceSize: PixelSize, orientation: Orientation) throws(SystemError) {
    self.orientation = orientation
    output = try CameraOutput(size: orientation.applied(to: sourceSize))
  }

  /// Gets ready for frames of a size, with new rings if the old ones are too small.
  /// - Returns: Whether `output` changed.
  func prepare(for sourceSize: PixelSize) throws(SystemError) -> Bool {
    let size = orientation.applied(to: sourceSize)
    if size == output.size { return false }
    if output.texture.fits(width: size.width, height: size.height),
      output.luma.fits(width: size.width, height: size.height)
    {
      output.size = size
    } else {
      output = try CameraOutput(size: size)
    }
    return true
  }

  /// Publishes a frame of the prepared size, and returns its number. Colour is worked out only
  /// while the texture has a reader.
  @discardableResult
  public func publish(_ frame: RawFrame, captured: Instant) throws(ImageError) -> UInt64 {
    let size = output.size
    let info = FrameInfo(number: published + 1, timestamp: captured, width: size.width, height: size.height)
    try output.luma.write(info) { slot throws(ImageError) in
      let luma = PixelView(slot, size: size, format: .gray)
      if output.texture.withdrawIfUnread() { return try convert(frame, luma: luma, rgba: nil) }
      try output.texture.write(info) { slot throws(ImageError) in
        try convert(frame, luma: luma, rgba: PixelView(slot, size: size, format: .rgba))
      }
    }
    published = info.number
    return published
  }

  private func convert(_ frame: RawFrame, luma: PixelView, rgba: PixelView?) throws(ImageError) {
    if orientation == .upright { return try converter.convert(frame, luma: luma, rgba: rgba) }
    let sourceLuma = unturned.luma.view(frame.size)
    let sourceRGBA = rgba.map { _ in unturned.rgba.view(frame.size, .rgba) }
    try converter.convert(frame, luma: sourceLuma, rgba: sourceRGBA)
    orientation.apply(sourceLuma, to: luma)
    if let rgba, let sourceRGBA { orientation.apply(sourceRGBA, to: rgba) }
  }
}
