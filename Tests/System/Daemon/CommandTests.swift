import BridgeClient
import FoundationEssentials
import Pixels
import Posix
import TestSupport
import Testing

struct CommandTests {
  private struct Found: Decodable, Equatable {
    let format: String
    let barcodeBytes: Data

    static let label = Found(format: "QR_CODE", barcodeBytes: Data(Label.text.utf8))
  }

  private struct Scanned: Decodable {
    let file: String
    let width: Int?
    let barcodes: [Found]?
    let error: String?
  }

  private let folder: TemporaryFolder

  init() throws { folder = try TemporaryFolder() }

  /// Runs a command with no daemon to reach.
  private func bridged(_ arguments: [String], input: [UInt8] = []) throws -> Program {
    try Program.run(
      [Daemon.binary] + arguments, input: input, environment: ["BRIDGED_SOCKET": folder["none.sock"]])
  }

  private func parse<Value: Decodable>(_ program: Program, as _: Value.Type) throws -> [Value] {
    try program.lines.map { try JSONDecoder().decode(Value.self, from: Data($0.utf8)) }
  }

  @Test(arguments: [
    "serve", "scan", "watch", "call", "snapshot", "record", "cameras", "controls", "status", "doctor",
  ])
  func commandIsListedAndHasItsOwnHelp(name: String) throws {
    #expect(try bridged(["--help"]).output.contains("\n  \(name) "))
    let help = try bridged([name, "--help"])
    #expect(try help.wait() == .exited(0))
    #expect(help.output.hasPrefix("Usage: bridged \(name) ") && help.errors.isEmpty)
  }

  @Test func versionIsThreeNumbers() throws {
    #expect(try bridged(["--version"]).output.wholeMatch(of: /bridged \d+\.\d+\.\d+\n/) != nil)
  }

  @Test(arguments: [
    ([], "name a command"), (["dance"], "unknown command"), (["scan", "--fast"], "unknown option --fast"),
    (["call"], "usage:"), (["call", "m", "{"], "not valid JSON"), (["watch", "--seconds"], "needs N"),
    (["watch", "--rotation", "45"], "rotation must be"), (["scan", "--formats", "morse"], "morse"),
    (["serve", "--camera", "no-such-file"], "no-such-file"), (["status"], "no daemon listens"),
    (["watch", "--socket", "absent.sock"], "no daemon listens"), (["snapshot", "a.webp"], ".png or .jpg"),
    (["controls", "focus"], "NAME=VALUE"),
  ])
  func troubleIsExplainedOnStandardErrorWithStatusTwo(arguments: [String], complaint: String) throws {
    let program = try bridged(arguments)
    #expect(try program.wait() == .exited(2))
    #expect(program.output.isEmpty && program.errors.contains(complaint), "\(program.errors)")
  }

  @Test func scanExitsAsGrepDoes() throws {
    let label = try PNG.encode(Label.picture())
    let found = try bridged(["scan"], input: label)
    #expect(try found.wait() == .exited(0))
    #expect(found.output == "QR_CODE\thello\n" && found.errors.isEmpty)
    #expect(try bridged(["scan", "--formats", "ean-13"], input: label).wait() == .exited(1))
    #expect(try bridged(["scan"], input: [1, 2, 3]).wait() == .exited(2))
  }

  @Test func scanPrintsOneJSONLineAFileInOrder() throws {
    let paths = [
      try folder.write(PNG.encode(.sheet(width: 9, height: 9)), to: "blank.png"), folder["absent.png"],
      try folder.write(PNG.encode(Label.picture()), to: "a \"label\".png"),
    ]
    let program = try bridged(["scan", "--json"] + paths)
    let results = try parse(program, as: Scanned.self)
    #expect(try program.wait() == .exited(2))
    #expect(results.map(\.file) == paths)
    #expect(results.map(\.width) == [9, nil, 320])
    #expect(results.map(\.barcodes) == [[], nil, [.label]])
    #expect(results.map { $0.error != nil } == [false, true, false])
  }

  @Test func watchPrintsWhatTheCameraReads() throws {
    let daemon = try Daemon.showing(Label.picture())
    let plain = try daemon.run("watch", "--stop-after-first")
    #expect(try plain.wait() == .exited(0))
    #expect(plain.output == "QR_CODE\thello\n")
    #expect(try parse(daemon.run("watch", "--stop-after-first", "--json"), as: Found.self) == [.label])
  }

  @Test func watchThatReadsNothingExitsWithOne() throws {
    let program = try Daemon.showingNothing().run("watch", "--seconds", "0.1")
    #expect(try program.wait() == .exited(1))
    #expect(program.output.isEmpty)
  }

  @Test func callPrintsTheResultOrTheRefusal() throws {
    let daemon = try Daemon.showingNothing()
    #expect(try daemon.run("call", "getPreviewHeight").output == "1080\n")
    #expect(try daemon.run("call", "configure", #"{"formats": ["qr"], "maxBarcodes": 2}"#).output == "null\n")
    #expect(try daemon.run("call", "configure", #"{"maxBarcodes": 0}"#).errors.contains("bad_arguments"))
    let unknown = try daemon.run("call", "dance")
    #expect(try unknown.wait() == .exited(2))
    #expect(unknown.errors.contains("does not implement dance"))
  }

  @Test func snapshotSavesTheTextureWithItsCodesOutlined() throws {
    let picture = try Label.picture()
    let daemon = try Daemon.showing(picture)
    try #require(try daemon.run("snapshot", "--no-outlines", folder["plain.png"]).wait() == .exited(0))
    #expect(try Image(decoding: readFile(folder["plain.png"]), as: .rgba) == picture.converted(to: .rgba))

    #expect(try daemon.run("snapshot", folder["outlined.png"]).output == "QR_CODE\thello\n")
    let outlined = try Image(decoding: readFile(folder["outlined.png"]), as: .rgba)
    let greenRows = (0..<240).filter { outlined[120, $0][1] > outlined[120, $0][0] }
    #expect(abs(try #require(greenRows.first) - 40) <= 4)
    #expect(abs(try #require(greenRows.last) - 166) <= 4)
  }

  @Test(arguments: [("a.jpg", "ffd8ff"), ("A.JPEG", "ffd8ff"), ("a.png", "89504e"), ("a.tmp", "89504e")])
  func snapshotFormatFollowsTheName(name: String, signature: String) throws {
    try #require(try Daemon.showing(Label.picture()).run("snapshot", folder[name]).wait() == .exited(0))
    #expect(try readFile(folder[name]).starts(with: [UInt8](hex: signature)))
    #expect(try Image(decoding: readFile(folder[name])).size == PixelSize(width: 320, height: 240))
  }

  @Test func statusShowsTheDaemonAndEachOpenCamera() throws {
    struct Status: Decodable {
      let pid: Int32
      let framesScanned: Int
    }
    let daemon = try Daemon.showing(Label.picture())
    let id = daemon.process.id
    let idle = try daemon.run("status").lines
    #expect(idle.first?.wholeMatch(of: /bridged [\d.]+, process (\d+), up .*\d+ s/)?.1 == "\(id)")
    #expect(
      idle.dropFirst() == [
        "  clients          0", "  cameras          none open",
        "  frames           0 captured, 0 scanned, 0 damaged", "  scan latency     no scan yet",
        "  worker restarts  0",
      ])

    let client = try daemon.connect()
    defer { client.close() }
    try client.startCamera()
    _ = try client.nextBarcodes()
    let busy = try daemon.run("status").output
    #expect(busy.contains("\n\n\(daemon.folder["picture.png"]): running\n  clients          1\n"), "\(busy)")
    #expect(busy.contains(/scan latency +\d+\.\d ms median/))
    let status = try #require(try parse(daemon.run("status", "--json"), as: Status.self).first)
    #expect(status.pid == id && status.framesScanned > 0)
  }

  @Test func camerasListsTheDaemonsWithTheirModes() throws {
    struct Listed: Decodable { let id: String }
    let daemon = try Daemon(cameras: ["demo", "/dev/bridged-test-absent"])
    #expect(
      try daemon.run("cameras").lines == [
        "demo\tDemo camera", "  file 1920x1080 at 30 fps", "/dev/bridged-test-absent\tNo camera available",
      ])
    #expect(
      try parse(daemon.run("cameras", "--json"), as: Listed.self).map(\.id) == [
        "demo", "/dev/bridged-test-absent",
      ])
  }
}
