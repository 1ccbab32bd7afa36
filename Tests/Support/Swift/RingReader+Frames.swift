import Pixels
import Posix
import TextureSink

extension RingReader {
  /// A copy of the newest frame, once that is later than frame `number`.
  public func nextImage(after number: UInt64 = 0) throws -> (info: FrameInfo, image: Image) {
    let deadline = Instant.now + patience
    while Instant.now < deadline, try waitForFrame(until: deadline) {
      guard let (info, pixels) = withLatestFrame({ ($0, Array($1)) }), info.number > number else { continue }
      let size = PixelSize(width: info.width, height: info.height)
      return (info, try Image(size: size, format: pixels.count == size.area ? .gray : .rgba, pixels: pixels))
    }
    throw TestFailure("gave up waiting for a frame")
  }

  /// Waits until the writer has closed the ring.
  public func waitUntilClosed() throws {
    try waitUntil("the ring to close") {
      do throws(RingError) { _ = try waitForFrame(until: .now) } catch { return error == .closed }
      return false
    }
  }
}
