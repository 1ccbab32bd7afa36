import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// `watch` and `snapshot` where no daemon runs, or where it goes away.
struct DaemonStartTests {
  private let folder: TemporaryFolder
  private let label: String

  private var socketPath: String { folder["bridged.sock"] }

  init() throws {
    folder = try TemporaryFolder()
    label = try folder.write(PNG.encode(Label.picture()), to: "label.png")
  }

  private func start(_ arguments: String...) throws -> Program {
    try Program(
      [Daemon.binary] + arguments, environment: ["BRIDGED_SOCKET": "", "XDG_RUNTIME_DIR": folder.path])
  }

  @Test func daemonThatWatchStartsOutlivesItInASessionOfItsOwn() throws {
    // A device that there is not, so that no camera of this machine opens.
    let watch = try start("watch", "--device", "/dev/bridged-test-absent")
    #expect(try watch.wait() == .exited(2))
    let daemon = Int32(try BridgeClient(socketPath: socketPath).status().processID)
    defer { kill(daemon, SIGKILL) }
    #expect(watch.errors.contains("no_camera") || watch.errors.contains("bad_arguments"), "\(watch.errors)")
    #expect(getsid(daemon) == daemon)
    #expect(try readText("/proc/\(daemon)/cmdline").contains("--exit-when-idle"))
  }

  @Test func cameraFlagPlaysInADaemonThatLeavesNothingBehind() throws {
    let watch = try start("watch", "--camera", label, "--report", "once")
    try waitUntil("a code") { watch.output == "QR_CODE\thello\n" }
    let daemon = try #require(ProcessEntry(id: watch.process.id).children.first)
    defer { kill(daemon.id, SIGKILL) }
    #expect(try FileSystem.names(in: folder.path) == ["label.png"])

    let snapshot = try start("snapshot", "--camera", label, folder["frame.png"])
    #expect(try snapshot.wait() == .exited(0))
    #expect(snapshot.output == "QR_CODE\thello\n")
  }

  @Test func daemonThatCannotStartSaysWhy() throws {
    let watch = try start("watch", "--camera", folder["absent.png"])
    #expect(try watch.wait() == .exited(2))
    #expect(watch.errors.hasPrefix("bridged: \(folder["absent.png"]) is not a camera's"), "\(watch.errors)")
  }

  @Test func onlyAWatchThatReconnectsOutlivesARestart() throws {
    var daemon = try Daemon(cameras: [label], in: folder)
    let plain = try start("watch", "--report", "once")
    let lasting = try start("watch", "--report", "once", "--reconnect")
    try waitUntil("both to read") { plain.lines.count == 1 && lasting.lines.count == 1 }
    daemon.program.process.kill()
    #expect(try plain.wait() == .exited(2))
    try waitUntil("it to notice") { lasting.errors.contains("the daemon has gone") }

    let other = Image.sheet(width: 200, height: 200, with: [(try Zint.draw("QRCODE", "again"), 50, 50)])
    daemon = try Daemon(cameras: [folder.write(PNG.encode(other), to: "other.png")], in: folder)
    try waitUntil("the next daemon's code") { lasting.lines == ["QR_CODE\thello", "QR_CODE\tagain"] }
    #expect(try daemon.connect().status().cameras.count == 1)
  }

  @Test func watchThatReconnectsReplacesItsOwnDaemon() throws {
    let watch = try start("watch", "--camera", label, "--report", "once", "--reconnect")
    let process = ProcessEntry(id: watch.process.id)
    try waitUntil("the code") { watch.lines.count == 1 }
    let first = try #require(process.children.first)
    kill(first.id, SIGKILL)
    try waitUntil("another daemon") { watch.errors.contains("the daemon is back") }
    let second = try #require(process.children.first { $0 != first })
    defer {
      watch.process.kill()
      kill(second.id, SIGKILL)
    }
    let worker = try waitFor("its worker") { second.children.first }
    // A worker sleeps after each scan.
    try waitUntil("many scans") {
      let status = try readText("/proc/\(worker.id)/status").split(separator: "\n")
      let sleeps = status.first { $0.hasPrefix("voluntary_ctxt_switches") }?.split(separator: "\t").last
      return sleeps.flatMap { Int($0) } ?? 0 > 30
    }
    #expect(watch.lines.count == 1)
  }
}
