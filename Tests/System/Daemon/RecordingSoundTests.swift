import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@testable import GStreamerCapture

@Suite(.serialized)
struct RecordingSoundTests {
  private let withSound = RecordingOptions(hasAudio: true)

  @Test func microphoneIsOpenOnlyWhileARecordingWithSoundRuns() throws {
    let server = try SoundServer(.silence)
    let studio = try Studio(environment: server.environment)
    try studio.client.keepRecent(seconds: 1)
    try studio.client.startRecording(to: studio.daemon.folder["mute.mp4"])
    #expect(try server.listenerCount == 0)
    try studio.client.stopRecording()

    try studio.client.startRecording(to: studio.path, options: withSound)
    #expect(try server.listenerCount == 1)
    try studio.client.pauseRecording()
    try waitUntil("the microphone to close") { try server.listenerCount == 0 }
    try studio.client.resumeRecording()
    try waitUntil("the microphone to open") { try server.listenerCount == 1 }
    try studio.pass(frames: 10)
    try studio.client.stopRecording()
    try waitUntil("the microphone to close") { try server.listenerCount == 0 }
    let movie = try Movie(studio.path)
    let audio = try #require(movie.audio)
    #expect(audio.codecName == "aac" && abs(audio.seconds - movie.video.seconds) < 0.08)
  }

  @Test func soundIsInStepWithThePictureAfterAPause() throws {
    let board = try Clapperboard(clockError: 0)
    let daemon = try Daemon(cameras: [board.cameraPath], environment: board.server.environment)
    let client = try daemon.connect()
    try client.startCamera(scan: .off)
    let path = daemon.folder["clip.mp4"]
    try client.startRecording(to: path, options: RecordingOptions(hasAudio: true, maxDuration: .seconds(4)))
    try waitForFragments(1, in: path)
    try client.pauseRecording()
    try waitUntil("the microphone to close") { try board.server.listenerCount == 0 }
    try client.resumeRecording()
    _ = try client.recordingEnd()
    // A busy machine can spoil a clap, but cannot put sound that is out of step back in.
    let delays = try Clapperboard.soundDelays(in: Movie(path))
    #expect(delays.suffix(2).contains { abs($0) < 0.08 }, "\(delays)")
  }

  @Test func microphoneThatGoesAwayLeavesSilenceUntilItIsBack() throws {
    let server = try SoundServer(.tone)
    let studio = try Studio(environment: server.environment)
    try studio.client.startRecording(to: studio.path, options: withSound)
    try waitForFragments(2, in: studio.path)
    server.stop()
    #expect(try studio.client.recordingWarning().contains("microphone"))
    let other = try studio.daemon.connect()
    try other.startCamera(scan: .off)
    #expect(
      try refusal { try other.startRecording(to: studio.daemon.folder["b"], options: withSound) }
        == "no_microphone")
    try waitForFragments(6, in: studio.path)
    try server.start()
    try waitUntil("the microphone to open") { try server.listenerCount == 1 }
    try studio.pass(frames: 15)
    try studio.client.stopRecording()

    let sound = try Movie(studio.path).sound()
    let tenths = stride(from: 0, to: sound.count, by: Movie.sampleRate / 10).map { start in
      sound[start...].prefix(Movie.sampleRate / 10).contains { $0 > 20 } ? "#" : "."
    }
    #expect(tenths.joined().contains(/#\.{5,}#/), "\(tenths.joined())")
  }

  /// Sound comes in chunks of 10 ms, late by chance, and now and then some is lost.
  @Test(arguments: [-0.002, -0.0003, 0, 0.0003, 0.002])
  func trackFollowsTheClockForTwentyMinutesWhateverTheMicrophonesCrystal(error: Double) {
    var random = SeededGenerator(seed: 1)
    var aligner = SoundAligner()
    var worstDrift = 0
    var jumps = 0
    var framesSinceLoss = Int.max / 2
    for frame in 1...36_000 {
      let heardAt = Int(Double(frame * 1600) / (1 + error))
      framesSinceLoss = frame % 10000 < 6 && frame > 6 ? 0 : framesSinceLoss + 1
      if framesSinceLoss == 0 { continue }
      let lateness =
        Int.random(in: 0..<10, using: &random) == 0 ? Int.random(in: 0..<4800, using: &random) : 100
      if abs(aligner.add(count: 1600, arrivedAt: heardAt + lateness)) > 1, framesSinceLoss > 70 { jumps += 1 }
      if framesSinceLoss > 70, frame > 70 { worstDrift = max(worstDrift, abs(aligner.length - heardAt)) }
    }
    #expect(worstDrift < 40 * 48)
    // A real crystal's error is made up without any cut that could be heard.
    if abs(error) < 0.001 { #expect(jumps <= 2) }
  }

  @Test(
    .enabled(if: CurrentProcess.user == 0, "only root can run a client as a second user"),
    arguments: [false, true])
  func anotherUserRecordsSoundOnlyIfTheMicrophoneIsShared(isShared: Bool) throws {
    let server = try SoundServer(.tone)
    let folder = try TemporaryFolder()
    let binary = try folder.write(readFile(Daemon.binary), to: "bridged")
    for path in [folder.path, binary] { chmod(path, 0o777) }
    let daemon = try Daemon(
      cameras: [folder.write(Daemon.clip, to: "clip.y4m")],
      options: ["--allow-group", "4242"] + (isShared ? ["--share-microphone"] : []),
      environment: server.environment, in: folder)
    let command = try Program.run([
      "setpriv", "--reuid=4000", "--regid=4242", "--clear-groups", binary, "record", folder["a.mp4"],
      "--audio",
      "--seconds", "0.2", "--socket", daemon.socketPath,
    ])
    #expect(try command.wait() == .exited(isShared ? 0 : 2), "\(command.errors)")
    #expect(command.errors.contains("--share-microphone") != isShared)
  }
}
