import BridgeClient
import Posix
import TestSupport

extension Benchmark {
  /// Recording raw 720p30, daemon and recorder together, against GStreamer alone with the same encoder.
  static let record: Benchmark = Benchmark(name: "record") { bridged in
    let footage = try Footage()
    var ours: [Double] = []
    var yardsticks: [Double] = []
    for _ in 1...3 {
      ours.append(
        try footage.whileRecording(bridged) { daemon, _ in
          try processorLoad(of: daemon.process.id, overSeconds: Footage.measuredSeconds)
        })
      yardsticks.append(try footage.loadOfGStreamer())
    }
    return Comparison(
      ours: ours.sorted()[1], yardstick: yardsticks.sorted()[1], unit: "ms/s", goal: .atMost(1.2),
      against: "gst-launch-1.0 with the same encoder and muxer")
  }

  /// The preview's frames that reach a reader during such a recording.
  static let recordPreview: Benchmark = Benchmark(name: "record-view") { bridged in
    try Footage().whileRecording(bridged) { _, client in
      let reader = try client.attach(textureID: client.startCamera())
      var frames: [FrameInfo] = []
      let end = Instant.now + .seconds(10)
      while Instant.now < end, try reader.waitForFrame(until: end) {
        reader.withLatestFrame { frame, _ in if frame != frames.last { frames.append(frame) } }
      }
      guard let first = frames.first, let last = frames.last else { throw Spoiled("no frame came") }
      // By the clock, so that frames count which the camera had no time for.
      let due = ((last.timestamp - first.timestamp) / .seconds(1) * 30).rounded() + 1
      return Comparison(
        ours: Double(frames.count), yardstick: due, unit: "frames", goal: .atLeast(1),
        against: "the camera's frames, during a recording and scanning")
    }
  }

  /// How far sound and picture part in ten minutes, with a microphone that would drift by 180 ms.
  static let sync: Benchmark = Benchmark(name: "sync") { bridged in
    let length: Duration = .seconds(600)
    let board = try Clapperboard(clockError: 0.0003)
    let daemon = try Daemon(
      cameras: [board.cameraPath], environment: board.server.environment, program: [bridged])
    let path = daemon.folder["claps.mp4"]
    let client = try daemon.startUnscannedCamera()
    try client.startRecording(to: path, options: RecordingOptions(hasAudio: true))
    sleepThread(for: length)
    try client.stopRecording()
    withExtendedLifetime(board) {}
    let delays = try Clapperboard.soundDelays(in: Movie(path)).map { $0 * 1000 }
    guard delays.count >= 590, let earliest = delays.min(), let latest = delays.max() else {
      throw Spoiled("only \(delays.count) claps were recorded")
    }
    return Comparison(
      ours: max(-earliest, latest), yardstick: 80, unit: "ms", goal: .atMost(1),
      against: "the limit; sound follows picture by \(earliest.rounded()) to \(latest.rounded()) ms")
  }
}

/// Two seconds of a moving 720p test picture with a sensor's noise, as a clip and as a file for each frame.
private struct Footage {
  static let measuredSeconds: UInt32 = 5

  private static let warmUp: Duration = .seconds(2)
  private static let kilobits: Int = 2800

  private let folder: TemporaryFolder

  init() throws {
    folder = try TemporaryFolder()
    let source = "testsrc2=size=1280x720:rate=30:duration=2,noise=alls=6:allf=t,format=yuv420p"
    _ = try Program.output(of: ["ffmpeg", "-f", "lavfi", "-i", source, folder["clip.y4m"]])
    _ = try Program.output(of: [
      "ffmpeg", "-i", folder["clip.y4m"], "-f", "image2", "-c:v", "rawvideo", "-start_number", "0",
      folder["%d.raw"],
    ])
  }

  func whileRecording<Result>(_ bridged: String, _ body: (Daemon, BridgeClient) throws -> Result) throws
    -> Result
  {
    let daemon = try Daemon(cameras: [folder["clip.y4m"]], program: [bridged])
    let client = try daemon.startUnscannedCamera()
    var options = RecordingOptions()
    options.video.bitrate = Self.kilobits * 1000
    try client.startRecording(to: daemon.folder["ours.mp4"], options: options)
    sleepThread(for: Self.warmUp)
    let result = try body(daemon, client)
    try client.stopRecording()
    let movie = try Movie(daemon.folder["ours.mp4"])
    guard Double(movie.frameTimes.count) >= 0.99 * 30 * movie.video.seconds else {
      throw Spoiled("the recording has only \(movie.frameTimes.count) frames in \(movie.video.seconds) s")
    }
    return result
  }

  func loadOfGStreamer() throws -> Double {
    let pipeline =
      "multifilesrc location=\(folder["%d.raw"]) loop=true "
      + "! rawvideoparse format=i420 width=1280 height=720 framerate=30/1 ! identity sync=true "
      + "! x264enc tune=zerolatency speed-preset=veryfast bitrate=\(Self.kilobits) key-int-max=30 "
      + "! mp4mux fragment-duration=500 ! filesink location=\(folder["theirs.mp4"])"
    let program = try Program(["gst-launch-1.0"] + pipeline.split(separator: " ").map(String.init))
    sleepThread(for: Self.warmUp)
    let load = try processorLoad(of: program.process.id, overSeconds: Self.measuredSeconds)
    guard program.isRunning else { throw Spoiled("gst-launch-1.0 has ended: \(program.errors)") }
    return load
  }
}

extension Daemon {
  fileprivate func startUnscannedCamera() throws -> BridgeClient {
    let client = try connect()
    var scan = ScanOptions()
    scan.isScanning = false
    try client.startCamera(scan: scan)
    return client
  }
}
