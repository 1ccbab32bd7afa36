import Pixels
import Posix
import TextureSink

extension RingWriter {
  convenience init(size: PixelSize, format: PixelFormat) throws(SystemError) {
    try self.init(width: size.width, height: size.height, bytesPerPixel: format.rawValue)
  }

  func fits(_ size: PixelSize) -> Bool { fits(width: size.width, height: size.height) }
}

extension IncomingFrame {
  /// What a ring records of this frame, when it holds it at `size`.
  func info(size: PixelSize) -> FrameInfo {
    FrameInfo(number: number, timestamp: captured, width: size.width, height: size.height)
  }
}
