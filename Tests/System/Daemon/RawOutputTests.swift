import Pixels
import Posix
import TestSupport
import Testing

struct RawOutputTests {
  private static let payload: [UInt8] = [0x61, 0x00, 0xff, 0x1b, 0x0a, 0x5c, 0x9b]

  private let daemon: Daemon
  private let picture: Image
  private var path: String { daemon.folder["picture.png"] }

  init() throws {
    let data = Self.payload.map { "\\x" + [$0].hex }.joined()
    let code = try Zint.draw("QRCODE", data, options: ["--binary", "--esc"])
    picture = .sheet(width: 240, height: 240, with: [(code, 40, 40)])
    daemon = try Daemon.showing(picture)
  }

  @Test func eachPayloadIsExactAndEnded() throws {
    let line = Self.payload + [0x0a]
    let record = Self.payload + [0]
    #expect(try daemon.run("scan", "--raw", path, path).outputBytes == line + line)
    #expect(try daemon.run("scan", "--raw", "-0", path, path).outputBytes == record + record)
    #expect(try daemon.run("scan", "-0", path).outputBytes == record)
    #expect(try daemon.run("watch", "--raw", "--stop-after-first", "--max-barcodes", "1").outputBytes == line)
    #expect(try daemon.run("watch", "--raw", "-0", "--stop-after-first").outputBytes == record)
  }

  @Test func onlyTheOneCodeOfOnePictureStandsAlone() throws {
    let line = Self.payload + [0x0a]
    #expect(try daemon.run("scan", "--raw", "--max-barcodes", "1", path).outputBytes == Self.payload)
    #expect(try daemon.run("scan", "--raw", "--max-barcodes", "1", path, path).outputBytes == line + line)
    let clip = try daemon.folder.write(y4m("W240 H240 Cmono", frames: [picture.pixels]), to: "a.y4m")
    #expect(try daemon.run("scan", "--raw", "--max-barcodes", "1", clip).outputBytes == line)
  }

  @Test func terminalGetsControlCharactersEscaped() throws {
    let command = "'\(Daemon.binary)' scan --raw -0 '\(path)'"
    let shown = try Program.run(["script", "--quiet", "--command", command, "/dev/null"]).output
    #expect(shown == #"a\x00\xff\x1b\n\\\x9b"# + "\r\n")
  }

  @Test(arguments: ["scan", "watch"])
  func flagsAreInTheHelpAndExcludeJSON(command: String) throws {
    let help = try daemon.run(command, "--help").lines
    #expect(help.contains { $0.hasPrefix("  --raw ") } && help.contains { $0.hasPrefix("  -0 ") })
    let both = try daemon.run(command, "--raw", "--json")
    #expect(try both.wait() == .exited(2) && both.errors.contains("--json cannot go with --raw"))
  }
}
