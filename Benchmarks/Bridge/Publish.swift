import CImaging
import CameraHost
import Pixels
import Posix
import TextureSink

extension Benchmark {
  /// A 1080p YUYV frame into both rings, with a reader woken, against one libyuv call.
  static let publish: Benchmark = Benchmark(name: "publish") { _ in
    let size = PixelSize(width: 1920, height: 1080)
    let (width, height) = (Int32(size.width), Int32(size.height))
    let yuyv = (0..<size.area * 2).map { UInt8(truncatingIfNeeded: $0 &* 31) }
    var converted = [UInt8](repeating: 0, count: size.area * 4)
    let (publisher, reader) = try FramePublisher.withPreviewAndScanner(size: size)
    var published: UInt64 = 0

    let seconds = try yuyv.withUnsafeBytes { bytes in
      try timeSideBySide(rounds: 101, callsPerRound: 5) {
        published = try publisher.publish(RawFrame(.yuyv, size: size, bytes: bytes), captured: .now)
      } yardstick: {
        YUY2ToARGB(yuyv, width * 2, &converted, width * 4, width, height)
      }
    }
    guard reader.withLatestFrame({ frame, _ in frame.number }) == published else {
      throw Spoiled("the frames did not reach the texture")
    }
    return Comparison(
      ours: seconds.ours * 1e3, yardstick: seconds.yardstick * 1e3, unit: "ms", goal: .atMost(2),
      against: "libyuv's YUY2ToARGB alone")
  }
}
