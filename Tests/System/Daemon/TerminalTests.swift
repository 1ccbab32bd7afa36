import FoundationEssentials
import Pixels
import TestSupport
import Testing

struct TerminalTests {
  private static let payload: String = "a\u{1b}[2J\0\r\n\t\u{7f}\u{9b}\u{202e}\"\\é"
  private static let escaped: String = #"a\x1b[2J\x00\r\n\t\x7f\x9b\u202e"\\é"#

  private static func picture() throws -> Image {
    let data = payload.utf8.map { "\\x" + [$0].hex }.joined()
    let code = try Zint.draw("QRCODE", data, options: ["--binary", "--esc"])
    return .sheet(width: 240, height: 240, with: [(code, 40, 40)])
  }

  @Test func controlCharactersAreEscapedAndJSONKeepsThem() throws {
    struct Found: Decodable { let text: String }
    struct Scanned: Decodable { let barcodes: [Found] }
    let daemon = try Daemon.showing(Self.picture())
    let path = daemon.folder["picture.png"]
    #expect(try daemon.run("scan", path).output == "QR_CODE\t\(Self.escaped)\n")
    #expect(try daemon.run("watch", "--stop-after-first").output == "QR_CODE\t\(Self.escaped)\n")

    let scan = try daemon.run("scan", "--json", path)
    let watch = try daemon.run("watch", "--json", "--stop-after-first")
    let scanned = try JSONDecoder().decode(Scanned.self, from: Data(scan.outputBytes))
    #expect(scanned.barcodes.map(\.text) == [Self.payload])
    #expect(try JSONDecoder().decode(Found.self, from: Data(watch.outputBytes)).text == Self.payload)
    for program in [scan, watch] {
      #expect(program.output.unicodeScalars.filter { !(" "..."~").contains($0) }.map(\.value) == [0xe9, 10])
    }
  }

  @Test func logsEscapeFileNames() throws {
    let errors = try Program.run([Daemon.binary, "scan", "absent\u{1b}[2J\n.png"]).errors
    #expect(errors.hasPrefix(#"bridged: absent\x1b[2J\n.png: "#))
  }

  @Test func progressShowsOnlyOnATerminalAndForManyFiles() throws {
    let folder = try TemporaryFolder()
    let path = try folder.write(PNG.encode(Label.picture()), to: "label.png")
    func command(files: Int) -> [String] { [Daemon.binary, "scan"] + Array(repeating: path, count: files) }
    func onTerminal(files: Int) throws -> String {
      let line = command(files: files).map { "'\($0)'" }.joined(separator: " ")
      return try Program.run(["script", "--quiet", "--command", line, "/dev/null"]).output
    }
    let many = try onTerminal(files: 12)
    #expect(many.contains("scanning 1 of 12") && many.contains("scanning 12 of 12\r\u{1b}[K\(path)\tQR_CODE"))
    let few = try onTerminal(files: 2)
    #expect(few.contains("hello") && !few.contains("scanning"))
    let piped = try Program.run(command(files: 12))
    #expect(piped.lines.count == 12 && piped.errors.isEmpty)
  }
}
