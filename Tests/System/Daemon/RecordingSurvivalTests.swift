import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@Suite(.serialized)
struct RecordingSurvivalTests {
  private static let mayMount: Bool =
    (try? Program.output(of: ["unshare", "--map-root-user", "--mount", "true"])) != nil

  /// A file that was finished ends in an index of its fragments.
  private func isFinished(_ path: String) throws -> Bool {
    try readFile(path).suffix(16).contains("mfro".utf8)
  }

  @Test func killedRecorderLosesUnderTwoSecondsAndTheClientIsTold() throws {
    let server = try SoundServer(.tone)
    let studio = try Studio(environment: server.environment)
    try studio.client.startRecording(to: studio.path, options: RecordingOptions(hasAudio: true))
    try studio.pass(frames: 90)
    try waitForFragments(6, in: studio.path)
    kill(try #require(studio.recorders.first).id, SIGKILL)

    let summary = try studio.client.recordingEnd()
    #expect(summary.reason == .failed && summary.message?.contains("signal 9") == true)
    let movie = try Movie(studio.path)
    for track in [movie.video, try #require(movie.audio)] {
      #expect(track.seconds > max(1, summary.duration.seconds - 2))
    }
    #expect(try !isFinished(studio.path) && studio.texts(in: studio.path) == [Label.text])
    try studio.client.startRecording(to: studio.daemon.folder["next.mp4"])
  }

  @Test(arguments: [SIGKILL, SIGTERM])
  func recorderFinishesTheFileOfADaemonThatEnds(signal: Int32) throws {
    let studio = try Studio()
    try studio.client.startRecording(to: studio.path)
    try waitForFragments(1, in: studio.path)
    let recorder = try #require(studio.recorders.first)
    // As when a whole process group is told to end.
    kill(recorder.id, SIGTERM)
    studio.daemon.program.process.send(signal)
    #expect(throws: ConnectionError.disconnected) { try studio.client.recordingEnd() }
    try waitUntil("the recorder to end") { !recorder.isRunning }
    #expect(try isFinished(studio.path) && Movie(studio.path).video.seconds >= 0.5)
  }

  @Test(arguments: [SIGKILL, SIGINT])
  func commandThatIsEndedLeavesAWholeFile(signal: Int32) throws {
    let studio = try Studio()
    let command = try Program([Daemon.binary, "record", studio.path, "--socket", studio.daemon.socketPath])
    try waitForFragments(1, in: studio.path)
    command.process.send(signal)
    #expect(try command.wait() == (signal == SIGINT ? .exited(0) : .signalled(signal)))
    if signal == SIGKILL { try waitUntil("the recorder to end") { studio.recorders.isEmpty } }
    #expect(try isFinished(studio.path) && Movie(studio.path).video.seconds >= 0.5)
    #expect(command.errors.contains("s of 320x240 to") == (signal == SIGINT))
  }

  @Test func commandShowsProgressOnATerminalAndOverwritesOnlyWhenAsked() throws {
    let studio = try Studio()
    try studio.daemon.folder.write([1, 2, 3], to: "clip.mp4")
    let refused = try studio.daemon.run("record", studio.path, "--seconds", "0.5")
    #expect(try refused.wait() == .exited(2) && refused.errors.contains("--overwrite"))
    #expect(try readFile(studio.path) == [1, 2, 3])

    let line = "'\(Daemon.binary)' record '\(studio.path)' --seconds 0.5 --overwrite"
    let terminal = try Program.run(
      ["script", "--quiet", "--command", line, "/dev/null"],
      environment: ["BRIDGED_SOCKET": studio.daemon.socketPath])
    #expect(terminal.output.contains("of 0.5 s,") && terminal.output.contains("saved 0.5 s of 320x240"))
    #expect(try abs(Movie(studio.path).video.seconds - 0.5) < 0.01)
  }

  @Test func lostCameraEndsTheRecordingWithAWholeFile() throws {
    let studio = try Studio()
    try studio.client.startRecording(to: studio.path)
    try waitForFragments(1, in: studio.path)
    try studio.daemon.folder.write([], to: "first.y4m")
    let summary = try studio.client.recordingEnd()
    #expect(summary.reason == .cameraLost && summary.message?.contains("first.y4m") == true)
    #expect(try isFinished(studio.path) && studio.texts(in: studio.path) == [Label.text])
    #expect(
      try refusal { try studio.client.startRecording(to: studio.daemon.folder["b.mp4"]) } == "wrong_state")
  }

  @Test(.enabled(if: mayMount, "this user may not mount a small file system"))
  func fullDiskEndsTheRecordingAndWhatFitsPlays() throws {
    var random = SeededGenerator(seed: 1)
    let noise = (0..<8).map { _ in random.bytes(160 * 120) }
    let daemon = try Daemon(playing: y4m("W160 H120 Cmono", frames: noise), named: "noise.y4m")
    let mountPoint = try TemporaryFolder()
    let script = "mount -t tmpfs -o size=100k small \"$0\" && echo mounted && exec sleep 600"
    let disk = try Program(["unshare", "--map-root-user", "--mount", "sh", "-c", script, mountPoint.path])
    try waitUntil("the mount; it said: \(disk.errors)") { disk.output.contains("mounted") }
    let path = "/proc/\(disk.process.id)/root\(mountPoint["clip.mp4"])"

    let client = try daemon.connect()
    try client.startCamera(scan: .off)
    try client.startRecording(to: path)
    let summary = try client.recordingEnd()
    #expect(summary.reason == .diskFull && summary.message?.contains("disk is full") == true)
    #expect(try Movie(path).video.seconds > max(0.4, summary.duration.seconds - 2))
    #expect(summary.byteCount > 50_000)
    withExtendedLifetime(disk) {}
  }
}
