import Glibc
import Posix
import TestSupport
import Testing

@testable import BridgeClient

struct SocketTests {
  private func serve(at path: String) throws -> Program {
    try Program.run([Daemon.binary, "serve", "--camera", "demo", "--socket", path])
  }

  @Test func socketIsPrivateWhateverTheUmask() throws {
    let folder = try TemporaryFolder()
    let program = try Program(
      ["sh", "-c", "umask 0; exec \"$0\" serve --camera demo", Daemon.binary],
      environment: ["BRIDGED_SOCKET": "", "XDG_RUNTIME_DIR": folder.path])
    try waitUntil("the daemon to listen") { program.errors.contains("listening") }
    let status = try FileSystem.status(folder["bridged.sock"])
    #expect(status.kind == .socket && status.permissions == 0o600)
  }

  @Test func bridgedSocketVariableComesBeforeTheRuntimeFolder() throws {
    #expect(try SocketPath.standard(environment: ["BRIDGED_SOCKET": "/a", "XDG_RUNTIME_DIR": "/b"]) == "/a")
  }

  @Test func fallbackFolderMustBePrivate() throws {
    let folder = try TemporaryFolder()
    #expect(try FileSystem.status(SocketPath.privateFolder(folder["new"])).permissions == 0o700)
    symlink(folder["new"], folder["link"])
    #expect(throws: SystemError.self) { try SocketPath.privateFolder(folder["link"]) }
    chmod(folder["new"], 0o755)
    #expect(throws: SystemError.self) { try SocketPath.privateFolder(folder["new"]) }
  }

  @Test func staleSocketIsReplaced() throws {
    let dead = try Daemon(cameras: ["demo"])
    dead.program.process.kill()
    try #require(try FileSystem.status(dead.socketPath).kind == .socket)
    let daemon = try Daemon(cameras: ["demo"], in: dead.folder)
    #expect(try daemon.connect().call("getPreviewWidth") == 1920)
  }

  @Test func liveSocketIsNeverReplacedEvenWhileItsDaemonIsStopped() throws {
    let daemon = try Daemon(cameras: ["demo"])
    daemon.program.process.send(SIGSTOP)
    let second = try serve(at: daemon.socketPath)
    daemon.program.process.send(SIGCONT)
    #expect(try second.wait() == .exited(2))
    #expect(second.errors.contains("already listens"))
    #expect(try daemon.connect().call("getPreviewWidth") == 1920)
  }

  @Test func fileThatIsNotASocketIsLeftAlone() throws {
    let folder = try TemporaryFolder()
    #expect(try serve(at: folder.write([1, 2], to: "precious")).wait() == .exited(2))
    #expect(try readFile(folder["precious"]) == [1, 2])
  }

  @Test(arguments: [SIGTERM, SIGINT])
  func signalEndsTheDaemonCleanly(signal: Int32) throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    let reader = try client.attach(textureID: client.startCamera())
    _ = try client.nextBarcodes(where: \.isEmpty)
    let worker = try #require(daemon.process.children.first)

    daemon.program.process.send(signal)
    #expect(try daemon.program.wait() == .exited(0))
    #expect(throws: SystemError.self) { try FileSystem.status(daemon.socketPath) }
    #expect(throws: ConnectionError.disconnected) { try client.call("getPreviewWidth") }
    #expect(daemon.program.output.isEmpty)
    try reader.waitUntilClosed()
    try waitUntil("the worker to end") { !worker.isRunning }
  }

  @Test func daemonLeavesItsSuccessorsSocket() throws {
    let old = try Daemon(cameras: ["demo"])
    try FileSystem.remove(old.socketPath)
    let new = try Daemon(cameras: ["demo"], in: old.folder)
    old.program.process.send(SIGTERM)
    try old.program.wait()
    #expect(try new.connect().call("getPreviewWidth") == 1920)
  }

  @Test func idleDaemonExitsWhenAskedTo() throws {
    let daemon = try Daemon(cameras: ["demo"], options: ["--exit-when-idle", "0.01"])
    #expect(try daemon.program.wait() == .exited(0))
    #expect(throws: SystemError.self) { try FileSystem.status(daemon.socketPath) }
  }
}
