import CameraHost
import Pixels
import Posix
import TextureSink

extension Benchmark {
  /// A 1080p YUYV frame from GStreamer's process into both rings, against V4L2's way plus one copy.
  /// The goal leaves room for the two messages between the processes, and not for a second copy.
  static let relay: Benchmark = Benchmark(name: "relay") { bridged in
    let size = PixelSize(width: 1920, height: 1080)
    // One buffer over and over, so often that a frame is always waiting and the source costs next to nothing.
    let stream = try CaptureStream(
      pipeline: "videotestsrc num-buffers=1 ! video/x-raw,format=YUY2,width=1920,height=1080 "
        + "! imagefreeze ! video/x-raw,framerate=1000/1", program: bridged)
    let (publisher, reader) = try FramePublisher.withPreviewAndScanner(size: size)
    let stop = try Alarm()
    let byteCount = RawFrame.Encoding.yuyv.byteCount(for: size)
    let original = (0..<byteCount).map { UInt8(truncatingIfNeeded: $0 &* 31) }
    var copy = original.reversed() as [UInt8]
    var published: UInt64 = 0

    func relay() throws {
      var result: Result<UInt64, any Error> = .failure(Spoiled("GStreamer had no frame ready"))
      try stream.nextFrame(stop: stop) { frame, captured in
        result = Result { try publisher.publish(frame, captured: captured) }
      }
      published = try result.get()
    }
    func copyAndPublish() throws {
      try copy.withUnsafeMutableBytes { bytes in
        bytes.copyBytes(from: original)
        let frame = RawFrame(.yuyv, size: size, bytes: UnsafeRawBufferPointer(bytes))
        published = try publisher.publish(frame, captured: .now)
      }
    }
    let seconds = try timeSideBySide(rounds: 101, callsPerRound: 5, ours: relay, yardstick: copyAndPublish)
    guard reader.withLatestFrame({ frame, _ in frame.number }) == published else {
      throw Spoiled("the frames did not reach the texture")
    }
    return Comparison(
      ours: seconds.ours * 1e3, yardstick: seconds.yardstick * 1e3, unit: "ms", goal: .atMost(1.25),
      against: "one memcpy, then publishing as from a V4L2 buffer")
  }
}
