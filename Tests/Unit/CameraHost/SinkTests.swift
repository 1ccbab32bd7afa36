import Pixels
import Posix
import TestSupport
import Testing
import TextureSink

@testable import CameraHost

struct SinkTests {
  private let sinks = FrameSinks([])
  private let size = PixelSize(width: 32, height: 16)

  private func makePublisher() throws -> FramePublisher {
    try FramePublisher(sinks: sinks, sourceSize: size, orientation: .upright, framesPerSecond: 30)
  }

  @Test(arguments: [false, true])
  func frameIsCopiedOnlyIfItIsStillHeldWhenTheCameraWantsItsBufferBack(isHeld: Bool) throws {
    let publisher = try makePublisher()
    let scanner = ScanSink()
    try sinks.add(scanner)
    var buffer = Image.sheet(width: size.width, height: size.height)
    weak var seen: CapturedFrame?
    var held: CapturedFrame?
    try buffer.withMutableView { view in
      try publisher.publish(RawFrame(view), captured: .now) {
        seen = scanner.history.frame(numbered: 1)
        #expect(seen?.isLent == true)
        if isHeld { held = seen }
        scanner.history.finishScan(of: 1)
      }
      view.fill(0)
    }
    #expect((seen != nil) == isHeld)
    #expect(
      try held?.stored.image(turned: .upright, size: size)[0, 0] == (isHeld ? [255, 255, 255, 255] : nil))
  }

  @Test func sinkGetsFramesOnlyWhileItIsThere() throws {
    let publisher = try makePublisher()
    let scanner = ScanSink()
    func publish() throws {
      _ = try Image.sheet(width: size.width, height: size.height).withView {
        try publisher.publish(RawFrame($0), captured: Instant(microseconds: 0))
      }
    }
    try publish()
    try sinks.add(scanner)
    #expect(scanner.ring?.latestFrame == 0)
    try publish()
    sinks.remove(scanner)
    try publish()
    #expect(scanner.ring?.latestFrame == 2)
  }

  @Test(arguments: [(30.0, 300), (29.97, 300), (60, 300), (20, 200), (15, 150), (1, 10)])
  func videoTakesItsRateFromAJitteryCamera(rate: Double, expected: Int) throws {
    let publisher = try makePublisher()
    let video = try VideoSink(size: size, maxFramesPerSecond: rate, isMirrored: nil)
    try sinks.add(video)
    var random = SeededGenerator(seed: 1)
    for frame in 1...Int64(300) {
      let captured = Instant(
        microseconds: 9_000_000 + frame * 33_367 + .random(in: -4000...4000, using: &random))
      _ = try Image.sheet(width: size.width, height: size.height).withView {
        try publisher.publish(RawFrame($0), captured: captured)
      }
    }
    #expect(abs(Int(video.ring.latestFrame) - expected) <= (rate < 29 ? 1 : 0))
  }
}
