import BridgeClient
import Glibc
import Posix
import TestSupport
import Testing

@Suite(.enabled(if: CurrentProcess.user == 0, "only root can run a client as a second user"))
struct AccessTests {
  private static let group = "4242"

  private let folder: TemporaryFolder
  private let binary: String

  init() throws {
    folder = try TemporaryFolder()
    // The checkout may lie in a folder that the second user cannot enter.
    binary = try folder.write(readFile(Daemon.binary), to: "bridged")
    for path in [folder.path, binary] { chmod(path, 0o755) }
  }

  private func run(as user: [String], _ arguments: [String]) throws -> Program {
    try Program.run(
      ["setpriv", "--reuid=4000"] + user + [binary] + arguments,
      environment: ["BRIDGED_SOCKET": folder["bridged.sock"]])
  }

  private func call(as user: String...) throws -> Program { try run(as: user, ["call", "getPreviewWidth"]) }

  @Test(arguments: [[], ["--allow-group", group]])
  func strangerIsKeptOutByTheSocketsModeAndThenByItsCredentials(options: [String]) throws {
    let daemon = try Daemon(cameras: ["demo"], options: options, in: folder)
    #expect(try call(as: "--regid=4000", "--groups=4001").errors.contains("Permission denied"))

    chmod(daemon.socketPath, 0o666)
    let refused = try call(as: "--regid=4000", "--groups=4001")
    #expect(try refused.wait() == .exited(2))
    #expect(refused.output.isEmpty && refused.errors.contains("--allow-group"), "\(refused.errors)")
    #expect(daemon.program.errors.contains("belongs to user 4000"))
    #expect(try daemon.connect().call("getPreviewWidth") == 1920)
  }

  @Test func memberOfTheAllowedGroupGetsBarcodesAndFrames() throws {
    let daemon = try Daemon(cameras: ["demo"], options: ["--allow-group", Self.group], in: folder)
    #expect(try FileSystem.status(daemon.socketPath).permissions == 0o660)
    #expect(try call(as: "--regid=\(Self.group)", "--clear-groups").lines == ["1920"])

    let picture = try folder.write([], to: "frame.png")
    chmod(picture, 0o666)
    let snapshot = try run(as: ["--regid=4000", "--groups=4001,\(Self.group)"], ["snapshot", picture])
    #expect(try snapshot.wait() == .exited(0), "\(snapshot.errors)")
    #expect(try daemon.connect().analyzeImage(readFile(picture)).count > 0)
  }

  @Test func groupMustExistAndIncludeTheDaemonsUser() throws {
    chmod(folder.path, 0o777)
    for (group, cause) in [("no-such-group", "no group"), ("root", "must belong")] {
      let serve = try run(as: ["--regid=4000", "--clear-groups"], ["serve", "--allow-group", group])
      #expect(try serve.wait() == .exited(2))
      #expect(serve.errors.contains(cause), "\(serve.errors)")
      #expect(throws: SystemError.self) { try FileSystem.status(folder["bridged.sock"]) }
    }
  }
}
