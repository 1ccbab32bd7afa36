import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

/// Commands whose standard streams are closed or full.
struct StandardStreamTests {
  private func start(_ arguments: [String], closing redirections: String) throws -> Program {
    try Program(["sh", "-c", "exec \"$@\" \(redirections)", "sh", Daemon.binary] + arguments)
  }

  @Test func watchWithItsOutputClosedFailsAndSendsTheDaemonNoBarcode() throws {
    let daemon = try Daemon.showing(Label.picture())
    let watch = try start(["watch", "--socket", daemon.socketPath, "--stop-after-first"], closing: ">&-")
    #expect(try watch.wait() == .exited(2))
    #expect(watch.errors == "bridged: cannot write: Bad file descriptor\n")
  }

  @Test func scanWithItsInputClosedSaysSo() throws {
    let scan = try start(["scan"], closing: "<&-")
    #expect(try scan.wait() == .exited(2))
    #expect(scan.errors == "bridged: -: Bad file descriptor\n")
  }

  @Test func daemonWithEveryStreamClosedKeepsTheirNumbersFromItsSockets() throws {
    let folder = try TemporaryFolder()
    let daemon = try start(
      ["serve", "--socket", folder["a.sock"], "--camera", "demo"], closing: "<&- >&- 2>&-")
    let client = try waitFor("the daemon") { try? BridgeClient(socketPath: folder["a.sock"]) }
    #expect(try client.status().clients == 1)
    for number in 0...2 {
      #expect(FileSystem.resolve("/proc/\(daemon.process.id)/fd/\(number)") == "/dev/null")
    }
  }

  @Test(arguments: [("demo", Int32(0)), ("no-such-camera", 2)])
  func daemonWhoseLogIsFullFromTheStartStillEnds(camera: String, status: Int32) throws {
    var ends: [Int32] = [-1, -1]
    try #require(pipe(&ends) == 0)
    let (reading, writing) = (Descriptor(owning: ends[0]), Descriptor(owning: ends[1]))
    defer { withExtendedLifetime(reading) {} }
    while writing.hasRoom { try writing.write([UInt8](repeating: 0, count: Int(PIPE_BUF))) }

    let folder = try TemporaryFolder()
    let words = ["bridged", "serve", "--socket", folder["a.sock"], "--camera", camera]
    let daemon = try ChildProcess(Daemon.binary, arguments: words, errors: writing)
    if status == 0 {
      try waitUntil("the socket") { (try? FileSystem.status(folder["a.sock"])) != nil }
      daemon.send(SIGTERM)
    }
    try waitUntil("the daemon to end") { !ProcessEntry(id: daemon.id).isRunning }
    #expect(daemon.wait() == .exited(status))
  }
}
