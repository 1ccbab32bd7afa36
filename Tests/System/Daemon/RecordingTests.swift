import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

@Suite(.serialized)
struct RecordingTests {
  @Test func recordingPlaysShowsTheCodeAndStartsNoScanWorker() throws {
    let studio = try Studio()
    let size = try studio.client.startRecording(to: studio.path)
    try studio.pass(frames: 15)
    #expect(studio.daemon.process.children == studio.recorders && studio.recorders.count == 1)
    let summary = try studio.client.stopRecording()

    let movie = try Movie(studio.path)
    #expect(size == (320, 240) && movie.video.width == 320 && movie.video.height == 240)
    #expect(movie.video.codecName == "h264" && movie.audio == nil)
    #expect(summary.reason == .stopped && summary.message == nil)
    #expect(try summary.byteCount == FileSystem.status(studio.path).size)
    #expect(abs(summary.duration.seconds - movie.video.seconds) < 0.01)
    #expect(try studio.texts(in: studio.path) == [Label.text])
    #expect(try studio.client.status().activity.framesScanned == 0)
    try waitUntil("the recorder and the file to be released") {
      studio.daemon.process.children.isEmpty && !studio.daemon.process.openFiles.contains(studio.path)
    }
  }

  @Test func oneClientRecordsAtItsOwnRateAndSizeWhileAnotherScans() throws {
    let studio = try Studio()
    let scanner = try studio.daemon.connect()
    try scanner.startCamera()
    var options = RecordingOptions(maxDuration: .seconds(1))
    options.video.framesPerSecond = 10
    options.video.maxWidth = 163
    try studio.client.startRecording(to: studio.path, options: options)
    #expect(try scanner.freshTexts(count: 1) == [Label.text])

    let summary = try studio.client.recordingEnd()
    #expect(summary.reason == .maxDuration && summary.duration == .seconds(1))
    #expect(try studio.client.stopRecording() == summary)
    let movie = try Movie(studio.path)
    #expect(movie.video.width == 162 && movie.video.height == 122)
    #expect((2...11).contains(movie.frameTimes.count) && abs(movie.video.seconds - 1) < 0.01)
    #expect(try studio.texts(in: studio.path) == [Label.text])
  }

  @Test func bitrateIsKeptTo() throws {
    var random = SeededGenerator(seed: 1)
    let noise = (0..<8).map { _ in random.bytes(160 * 120).map { $0 / 4 + 96 } }
    let daemon = try Daemon(playing: y4m("W160 H120 Cmono", frames: noise), named: "noise.y4m")
    let clients = try [200_000, 1_200_000].map { bitrate in
      let client = try daemon.connect()
      var options = RecordingOptions(maxDuration: .seconds(2))
      options.video.bitrate = bitrate
      try client.startCamera(scan: .off)
      try client.startRecording(to: daemon.folder["\(bitrate).mp4"], options: options)
      return (client, bitrate)
    }
    for (client, bitrate) in clients {
      let bits = 8 * (try client.recordingEnd().byteCount)
      let frames = try Movie(daemon.folder["\(bitrate).mp4"]).frameTimes.count
      #expect(
        (0.5...1.6).contains(Double(bits * 30 / frames) / Double(bitrate)), "\(bits) in \(frames) frames")
    }
  }

  @Test func pauseIsCutOutAndAnotherCameraGoesIntoTheSameFile() throws {
    let studio = try Studio()
    try studio.client.startRecording(to: studio.path)
    let start = Instant.now
    try waitForFragments(1, in: studio.path)
    try studio.client.pauseRecording()
    let paused = Instant.now
    try studio.pass(frames: 30)
    try studio.changeCamera(to: "second.y4m")
    let pause = Instant.now - paused
    try studio.client.resumeRecording()
    try studio.pass(frames: 15)
    try studio.client.stopRecording()
    let elapsed = Instant.now - start

    let movie = try Movie(studio.path)
    #expect(movie.video.seconds < (elapsed - pause / 2).seconds)
    #expect(try studio.texts(in: studio.path) == [Label.text, "other"])
    let lastRow = try #require(movie.frames(width: 8, height: 24, as: "gray").last).suffix(8)
    #expect(lastRow.map { $0 > 128 } == [false, false, true, true, true, true, false, false])
  }

  @Test func failedChangeOfCameraCanBeUndoneAndAStopOfTheCameraEndsIt() throws {
    let studio = try Studio()
    try studio.client.startRecording(to: studio.path)
    try FileSystem.remove(studio.daemon.folder["second.y4m"])
    #expect(try refusal { try studio.changeCamera(to: "second.y4m") } == "no_camera")
    // With no camera at all, the last frame stands.
    try waitForFragments(1, in: studio.path)
    try studio.changeCamera(to: "first.y4m")
    try studio.pass(frames: 10)
    try studio.client.stopCamera()
    #expect(try studio.client.recordingEnd().reason == .cameraStopped)
    #expect(try studio.texts(in: studio.path) == [Label.text])
  }

  @Test func pictureIsTurnedAsTheTextureAndKeepsItsColours() throws {
    let colours: [[UInt8]] = [
      [200, 30, 30, 255], [30, 200, 30, 255], [30, 30, 200, 255], [250, 250, 250, 255],
    ]
    func rows(_ left: Int, _ right: Int) -> [UInt8] {
      let row = Array(repeating: colours[left], count: 48) + Array(repeating: colours[right], count: 48)
      return Array(repeating: row, count: 32).joined().flatMap { $0 }
    }
    let pixels = rows(0, 1) + rows(2, 3)
    let quadrants = try Image(size: PixelSize(width: 96, height: 64), format: .rgba, pixels: pixels)
    let daemon = try Daemon(playing: quadrants.jpeg(), named: "webcam.mjpeg")
    let client = try daemon.connect()
    var camera = CameraOptions()
    camera.rotation = 90
    camera.isMirrored = true
    try client.startCamera(camera, scan: .off)
    for (isMirrored, order) in [(nil, [0, 2, 1, 3]), (false, [2, 0, 3, 1])] as [(Bool?, [Int])] {
      var options = RecordingOptions(maxDuration: .milliseconds(100))
      options.video.isMirrored = isMirrored
      #expect(
        try client.startRecording(to: daemon.folder["a.mp4"], overwrite: true, options: options) == (64, 96))
      _ = try client.recordingEnd()
      let frame = try Movie(daemon.folder["a.mp4"]).frames(width: 64, height: 96, as: "rgba")[0]
      let shown = try Image(size: PixelSize(width: 64, height: 96), format: .rgba, pixels: frame)
      let found = [shown[16, 24], shown[48, 24], shown[16, 72], shown[48, 72]].joined()
      #expect(
        zip(found, order.flatMap { colours[$0] }).allSatisfy { abs(Int($0) - Int($1)) <= 6 }, "\(found)")
    }
  }

  @Test func onlyAnEmptyFileThatIsOpenForWritingIsTaken() throws {
    let studio = try Studio()
    let connection = try Connection(path: studio.daemon.socketPath)
    func answer(_ method: String, _ arguments: ChannelValue = .null, with files: Descriptor...) throws
      -> String?
    {
      try refusal {
        try connection.send(MethodCall(method, arguments), on: Channel.scan, descriptors: files, until: nil)
          .result(of: method)
      }
    }
    let precious = try studio.daemon.folder.write([1, 2, 3], to: "precious")
    let empty = try Descriptor.open(studio.path, for: .create)
    #expect(try answer("startRecording", with: empty) == "wrong_state")
    #expect(
      try ["pauseRecording", "stopRecording"].map { try answer($0) } == ["wrong_state", "wrong_state"])
    // That file came with another call, and is not kept for the next.
    #expect(try answer("startCamera", ["scanning": false], with: empty) == nil)
    #expect(try answer("startRecording") == "bad_arguments")
    for file in try [
      Descriptor.open(precious, for: .device), .open(studio.path), .open("/dev/null", for: .device),
      Descriptor(owning: open(studio.path, O_WRONLY | O_APPEND | O_CLOEXEC)),
    ] {
      #expect(try answer("startRecording", with: file) == "bad_arguments")
    }
    #expect(try answer("startRecording", ["fps": 0], with: empty) == "bad_arguments")
    #expect(throws: SystemError.self) { try studio.client.startRecording(to: precious) }
    #expect(try refusal { try studio.client.saveRecent(to: precious, overwrite: true) } == "wrong_state")
    #expect(try readFile(precious) == [1, 2, 3])
    #expect(try !FileSystem.allNames(in: studio.daemon.folder.path).contains { $0.hasPrefix(".") })
    #expect(!studio.daemon.process.openFiles.contains(studio.path))

    #expect(try answer("startRecording", with: empty) == nil)
    #expect(
      try answer("startRecording", with: .open(studio.daemon.folder["b"], for: .create)) == "wrong_state")
    // Even a recording that is stopped at once plays.
    #expect(try answer("stopRecording") == nil)
    #expect(try !Movie(studio.path).frameTimes.isEmpty)
  }

  @Test func missingEncoderIsNamedByTheCallAndByTheDoctor() throws {
    let folder = try TemporaryFolder()
    let environment = try gstreamer(limitedTo: ["coreelements", "app", "isomp4"], in: folder)
    let studio = try Studio(environment: environment)
    let error = try #require(throws: MethodError.self) {
      try studio.client.startRecording(to: studio.path, options: RecordingOptions(hasAudio: true))
    }
    #expect(error.code == "encoder_missing")
    #expect(error.message == "to record, install gstreamer1.0-plugins-ugly and gstreamer1.0-libav")
    #expect(throws: SystemError.self) { try FileSystem.status(studio.path) }
    let words = [Daemon.binary, "doctor", "--socket", studio.daemon.socketPath]
    let report = try Program.run(words, environment: environment).lines
    #expect(report.contains { $0.contains("for recording") && $0.hasSuffix("gstreamer1.0-plugins-ugly") })
  }

  @Test func otherEncodersStandInForTheUsualOnes() throws {
    let server = try SoundServer(.tone)
    let plugins =
      "coreelements app isomp4 openh264 videoparsersbad voaacenc audioconvert audioresample pulseaudio"
    let environment = try gstreamer(
      limitedTo: plugins.split(separator: " ").map(String.init), in: server.folder)
    let studio = try Studio(environment: environment.merging(server.environment) { $1 })
    try studio.client.startRecording(
      to: studio.path, options: RecordingOptions(hasAudio: true, maxDuration: .milliseconds(500)))
    #expect(try studio.client.recordingEnd().reason == .maxDuration)
    #expect(try Movie(studio.path).sound().contains { $0 > 20 })
    let scan = try Program.run([Daemon.binary, "scan", "--formats", "qr", studio.path])
    #expect(scan.output.contains(Label.text))
  }
}
