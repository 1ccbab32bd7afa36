import Pixels
import Posix
import TestSupport
import Testing

@testable import bridged

/// The ways to name a camera that keep its password private. `make test-cameras` tries them on an RTSP server.
struct PrivateOptionTests {
  private let folder: TemporaryFolder
  private let picture: String

  init() throws {
    folder = try TemporaryFolder()
    picture = try folder.write(PNG.encode(Image.pattern(width: 8, height: 8)), to: "a b.png")
  }

  private func ids(of daemon: Daemon) throws -> [String] { try daemon.connect().listCameras().map(\.id) }

  @Test(
    arguments: [
      ("", []), (" --camera\tdemo\n", ["--camera", "demo"]), (#"a"b c"d '' e"#, ["ab cd", "", "e"]),
      (#"'gst:a b="c d"' x\ y"#, [#"gst:a b="c d""#, "x y"]),
      (#"'a\'b' \n $c %d"#, ["a'b", "n", "$c", "%d"]),
      (#""open end\"#, ["open end"]),
    ] as [(String, [String])])
  func variableIsSplitAsSystemdSplitsIt(text: String, words: [String]) {
    #expect(LaunchWords.split(text) == words)
    #expect(LaunchWords.split(LaunchWords.join(words)) == words)
  }

  @Test func variableCountsOnlyWithItsFlagAndIsErased() throws {
    let environment = ["BRIDGED_OPTIONS": "--camera '\(picture)'"]
    let reading = try Daemon(cameras: ["demo"], options: ["--options-from-env"], environment: environment)
    let plain = try Daemon(cameras: ["demo"], environment: environment)
    #expect(try ids(of: reading) == [picture, "demo"])
    #expect(try ids(of: plain) == ["demo"])
    for daemon in [reading, plain] {
      #expect(try !readText("/proc/\(daemon.process.id)/environ").contains(picture))
    }
  }

  @Test func fileAndCredentialNameCamerasInOrder() throws {
    let file = try folder.write(
      Array("\u{feff}# Door\r\n\r\n  \(picture) \r\ndemo".utf8), to: "bridged.cameras")
    let credential = ["CREDENTIALS_DIRECTORY": folder.path]
    #expect(try ids(of: Daemon(cameras: [], options: ["--camera-file", file])) == [picture, "demo"])
    #expect(try ids(of: Daemon(cameras: [], environment: credential)) == [picture, "demo"])
    #expect(try ids(of: Daemon(cameras: ["demo"], environment: credential)) == ["demo"])
  }

  @Test(arguments: [("# Nothing\n", "names no camera"), ("d\0e\0m\0o\0", "is not UTF-8 text")])
  func fileWithoutACameraIsRefused(contents: String, fault: String) throws {
    let file = try folder.write(Array(contents.utf8), to: "cameras")
    let serve = try Program.run([Daemon.binary, "serve", "--socket", folder["socket"], "--camera-file", file])
    #expect(try serve.wait() == .exited(2) && serve.errors.contains(fault), "\(serve.errors)")
  }

  @Test(arguments: [[], ["serve", "--camera-file"], ["serve", "--exit-when-idle"]])
  func misplacedAddressIsQuotedWithoutItsPassword(words: [String]) throws {
    let errors = try Program.run([Daemon.binary] + words + ["rtsp://me:s3cret@127.0.0.1/door"]).errors
    #expect(errors.contains("rtsp://127.0.0.1/door") && !errors.contains("s3cret"), "\(errors)")
  }
}
