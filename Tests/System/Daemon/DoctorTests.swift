import BridgeClient
import FoundationEssentials
import Posix
import TestSupport
import Testing

struct DoctorTests {
  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  private func doctor(socket: String, camera: String = "demo") throws -> Program {
    try Program.run([Daemon.binary, "doctor", "--socket", folder[socket], "--camera", camera])
  }

  @Test func healthyDaemonPassesEveryCheck() throws {
    let daemon = try Daemon.showingNothing()
    let report = try daemon.run("doctor")
    let camera = daemon.folder["picture.png"]
    let formats = try #require(daemon.connect().status().formats).map(\.rawValue).sorted()
    #expect(try report.wait() == .exited(0))
    #expect(
      // What it says of these two depends on the machine. `make test-cameras` and SandboxTests cover them.
      report.lines.filter { !$0.contains("GStreamer") && !$0.contains("sandbox") } == [
        "ok    socket: a daemon answers at \(daemon.socketPath)",
        "ok    decoders: read AZTEC, CODE_128, DATAMATRIX, EAN_13, PDF417, QR_CODE",
        "ok    daemon: its workers scan",
        "ok    formats: \(formats.joined(separator: ", "))",
        "ok    documents: the libraries for PDF, HEIC and AVIF are installed",
        "ok    devices: 1 camera",
        "ok    access to \(camera): it opens",
        "ok    capture from \(camera): got a frame of 320x240",
      ])
  }

  @Test func havingNoDaemonIsNoFailure() throws {
    let report = try doctor(socket: "none.sock")
    #expect(try report.wait() == .exited(0))
    #expect(report.lines.last == "ok    capture from demo: got a frame of 1920x1080")
  }

  @Test func jsonHasALineForEachCheck() throws {
    let words = ["doctor", "--json", "--socket", folder["none.sock"], "--camera", "/dev/bridged-test-absent"]
    let report = try Program.run([Daemon.binary] + words)
    let checks = try report.lines.map { try JSONDecoder().decode([String: String].self, from: Data($0.utf8)) }
    #expect(try report.wait() == .exited(2))
    #expect(checks.contains(["check": "devices", "result": "ok", "message": "1 camera"]))
    #expect(
      checks.filter { $0["result"] == "fail" }.map { $0["check"] } == ["access to /dev/bridged-test-absent"])
  }

  /// As systemd's socket does when it gives up on a service.
  @Test(arguments: ["doctor", "status", "watch"])
  func socketThatHangsUpPointsToTheJournal(command: String) throws {
    let listener = try UnixSocket.listen(at: folder["failing.sock"], permissions: 0o600)
    let camera = command == "doctor" ? ["--camera", "/dev/bridged-test-absent"] : []
    let program = try Program([Daemon.binary, command, "--socket", folder["failing.sock"]] + camera)
    try waitUntil("\(command) to end") {
      _ = try listener.accept()
      return !program.isRunning
    }
    #expect(try program.wait() == .exited(2))
    #expect((program.output + program.errors).contains("journalctl --user -u bridged"))
  }

  @Test(arguments: [
    ("file", "demo", "is not a socket; remove it"), ("absent/a.sock", "demo", "create that folder"),
    (String(repeating: "long", count: 30), "demo", "name another with --socket"),
    ("none.sock", "/dev/bridged-test-absent", "plug in the camera"),
    ("none.sock", "/dev/null", "not a video capture device"),
  ])
  func failureComesWithItsCure(socket: String, camera: String, cure: String) throws {
    try folder.write([], to: "file")
    let report = try doctor(socket: socket, camera: camera)
    #expect(try report.wait() == .exited(2))
    #expect(
      report.lines.filter { $0.hasPrefix("FAIL") }.map { $0.contains(cure) } == [true], "\(report.output)")
  }
}
