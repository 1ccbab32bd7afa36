import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@testable import GStreamerCapture

@Suite(.serialized)
struct RecentPastTests {
  @Test func clipHoldsTheLastSecondsAlsoOnceTheCameraHasStopped() throws {
    let studio = try Studio()
    #expect(try refusal { try studio.client.saveRecent(to: studio.path) } == "wrong_state")
    #expect(studio.recorders.isEmpty)
    try studio.client.keepRecent(seconds: 1)
    try studio.pass(frames: 10)
    try studio.changeCamera(to: "second.y4m")
    try studio.pass(frames: 10)
    try studio.client.saveRecent(to: studio.path)

    try studio.pass(frames: 70)
    try studio.client.stopCamera()
    let later = studio.daemon.folder["later.mp4"]
    let summary = try studio.client.saveRecent(to: later)
    let movie = try Movie(later)
    #expect((0.5..<2.2).contains(movie.video.seconds) && movie.frameTimes.first == 0)
    #expect(abs(summary.duration.seconds - movie.video.seconds) < 0.01)
    #expect(try studio.texts(in: later) == ["other"])
    #expect(try studio.texts(in: studio.path).last == "other")

    try studio.client.keepRecent(seconds: nil)
    try waitUntil("the recorder to end") { studio.recorders.isEmpty }
  }

  @Test func recorderThatDiesIsReportedAndReplaced() throws {
    let studio = try Studio()
    try studio.client.keepRecent(seconds: 5)
    kill(try #require(studio.recorders.first).id, SIGKILL)
    #expect(try studio.client.recordingWarning().contains("signal 9"))
    try waitUntil("a clip") {
      sleepThread(for: .milliseconds(100))
      return try refusal { try studio.client.saveRecent(to: studio.path) } == nil
    }
    #expect(try studio.texts(in: studio.path) == [Label.text])
  }

  @Test func memoryAndRecordersAreLimited() throws {
    let studio = try Studio()
    var video = VideoOptions()
    video.bitrate = 20_000_000
    #expect(try refusal { try studio.client.keepRecent(seconds: 30, video: video) } == "limit_exceeded")
    #expect(try refusal { try studio.client.keepRecent(seconds: 301) } == "bad_arguments")
    video = VideoOptions()
    video.framesPerSecond = 1
    let clients = try (0..<9).map { _ in try studio.daemon.connect() }
    let answers = try clients.map { client in
      try client.startCamera(scan: .off)
      return try refusal { try client.keepRecent(seconds: 1, video: video) }
    }
    #expect(answers == Array(repeating: nil, count: 8) + ["limit_exceeded"])
    for client in clients { client.close() }
    try waitUntil("the recorders to end") { studio.recorders.isEmpty }
  }

  @Test func keptFramesBeginWithAKeyFrameWithinTheirTimeAndBytes() {
    var kept = RecentFrames<Int>(span: .seconds(3), maxBytes: 1000)
    func add(_ tenths: Range<Int>, bytes: Int) {
      for tenth in tenths {
        kept.append(
          .init(
            payload: tenth, time: .milliseconds(100 * tenth), byteCount: bytes, isKeyFrame: tenth % 10 == 0))
        #expect(kept.byteCount <= 1000)
      }
    }
    add(5..<96, bytes: 1)
    #expect(kept.newest(.seconds(300)).map(\.payload) == Array(60..<96))
    #expect(kept.newest(.seconds(1)).map(\.payload) == Array(80..<96))
    add(96..<125, bytes: 60)
    #expect(kept.newest(.seconds(3)).map(\.payload) == Array(110..<125))
    // What a camera showed before a long stop is no part of the seconds before now.
    add(9000..<9002, bytes: 1)
    #expect(kept.newest(.seconds(3)).map(\.payload) == [9000, 9001])
  }
}
