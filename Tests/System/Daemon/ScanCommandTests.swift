import FoundationEssentials
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// `scan` on folders, clips and pages, and its outlined copies. Video files are in Tests/System/Cameras.
struct ScanCommandTests {
  private struct Scanned: Decodable {
    struct Found: Decodable {
      let text: String
      let frame: Int?
      let timestamp: Int?
    }

    let pages: Int?
    let frames: Int?
    let barcodes: [Found]?
    let error: String?
  }

  private let folder: TemporaryFolder
  private let blank: Image = .sheet(width: 320, height: 240)
  private let label: Image
  private let other: Image

  init() throws {
    folder = try TemporaryFolder()
    label = try Label.picture()
    other = .sheet(width: 320, height: 240, with: [(try Zint.draw("QRCODE", "other", module: 6), 150, 80)])
  }

  /// Runs in the test's folder.
  private func scan(_ arguments: String..., input: [UInt8] = []) throws -> Program {
    try Program.run(["env", "-C", folder.path, Daemon.binary, "scan"] + arguments, input: input)
  }

  private func write(_ bytes: [UInt8], to name: String) throws {
    try FileSystem.makeFolders(FileSystem.parent(of: folder[name]))
    try folder.write(bytes, to: name)
  }

  private func json(of program: Program) throws -> Scanned {
    try JSONDecoder().decode(Scanned.self, from: Data(program.outputBytes))
  }

  private func clip(_ frames: [Image]) -> [UInt8] {
    y4m("W320 H240 F10:1 Cmono", frames: frames.map(\.pixels))
  }

  /// The first row of a column in which the outline's green shows.
  private func topOfOutline(in name: String, column: Int) throws -> Int? {
    let image = try Image(decoding: readFile(folder[name]), as: .rgba)
    return (0..<image.size.height).first { Int(image[column, $0][1]) > Int(image[column, $0][0]) + 60 }
  }

  @Test func folderGivesEveryPictureInOrderAndNamesTheRest() throws {
    for name in ["10.png", "9.png", ".hidden.png", "deep/er/no-extension"] {
      try write(PNG.encode(label), to: "in/" + name)
    }
    try write(PNG.encode(blank), to: "in/blank.png")
    try write(Array("let x = 1\n".utf8), to: "in/code.ts")
    try write([0, 5, 0x16, 7, 0, 2], to: "in/._9.png")
    try #require(symlink("..", folder["in/deep/loop"]) == 0 && mkfifo(folder["in/pipe.png"], 0o600) == 0)

    let program = try scan("in")
    #expect(try program.wait() == .exited(0))
    let found = [".hidden.png", "9.png", "10.png", "deep/er/no-extension"]
    #expect(program.lines == found.map { "in/\($0)\tQR_CODE\thello" })
    #expect(
      program.errors.split(separator: "\n") == [
        "bridged: passed over in/deep/loop, which is scanned under another name",
        "bridged: skipped (not a picture or clip): in/._9.png, in/code.ts, in/pipe.png",
        "bridged: in/blank.png: no code found",
      ])
  }

  @Test func whatMayHaveBeenAPictureIsTrouble() throws {
    try write(Array("<html>Not found</html>".utf8), to: "in/download.jpg")
    try write(Array("%PDF-1.7\n".utf8), to: "in/invoice")
    try #require(symlink("gone", folder["in/link.png"]) == 0)
    let program = try scan("in/")
    #expect(try program.wait() == .exited(2))
    let named = program.errors.split(separator: "\n").map { $0.split(separator: ": ")[1] }
    #expect(named == ["in/download.jpg", "in/invoice", "in/link.png"])
  }

  @Test func emptyFolderFindsNothingAndSaysSo() throws {
    let program = try scan(".")
    #expect(try program.wait() == .exited(1))
    #expect(program.errors == "bridged: .: it holds no picture or clip\n")
  }

  @Test func clipGivesEachCodeOnceWithItsFrame() throws {
    // The first code is away for longer than a camera's client would remember it.
    let frames = [blank, label, label] + Array(repeating: blank, count: 30) + [other, blank, label]
    try write(clip(frames), to: "a.y4m")
    let expected = "QR_CODE\thello\tframe 2\nQR_CODE\tother\tframe 34\n"
    #expect(try scan("a.y4m").output == expected)
    #expect(try scan(input: clip(frames)).output == expected)

    let result = try json(of: scan("--json", "a.y4m"))
    #expect(result.frames == 36 && result.error == nil)
    #expect(result.barcodes?.map(\.frame) == [2, 34])
    #expect(result.barcodes?.first?.timestamp == 100_000)
  }

  @Test func damageInAClipIsTroubleAndLosesNoCode() throws {
    try write(Array(clip([label, blank]).dropLast(9)), to: "cut.y4m")
    let cut = try scan("cut.y4m")
    #expect(try cut.wait() == .exited(2))
    #expect(cut.output == "QR_CODE\thello\tframe 1\n" && cut.errors.contains("no whole frame"))

    let larger = Image.sheet(width: 640, height: 480, with: [(other, 0, 0)])
    try write(label.jpeg() + blank.jpeg().prefix(100) + larger.jpeg(), to: "a.mjpeg")
    let result = try json(of: scan("--json", "a.mjpeg"))
    #expect(result.barcodes?.map(\.text) == ["hello", "other"])
    #expect(result.barcodes?.map(\.frame) == [1, 3])
    #expect(result.error == "1 of 3 frames could not be decoded")
  }

  @Test func pagesAreNamedExplainedAndOutlinedEachByItself() throws {
    for (index, page) in [label, blank, other].enumerated() {
      try write(PNG.encode(page), to: "\(index).png")
    }
    _ = try Program.output(of: [
      "convert", folder["0.png"], folder["1.png"], folder["2.png"], folder["fax.tif"],
    ])
    let program = try scan("--outline", "out.png", "--explain", "why", "fax.tif")
    #expect(program.output == "QR_CODE\thello\tpage 1\nQR_CODE\tother\tpage 3\n")
    #expect(try FileSystem.names(in: folder["why"]) == ["page-1", "page-2", "page-3"])
    #expect(try topOfOutline(in: "out-page-2.png", column: 200) == nil)
    #expect(abs(try #require(try topOfOutline(in: "out-page-3.png", column: 200)) - 80) <= 4)
    #expect(try json(of: scan("--json", "fax.tif")).pages == 3)
  }

  @Test func outlinedCopiesHaveNamesOfTheirOwnAndAreNotScannedAgain() throws {
    try write(label.jpeg(), to: "a/label.jpg")
    try write(PNG.encode(other), to: "b/label.png")
    try write(clip([blank, label]), to: "clip.y4m")
    for _ in 1...2 { #expect(try scan("--outline", "out", ".").wait() == .exited(0)) }
    let tops = [("clip-outlined-frame-2.png", 40), ("label-2-outlined.png", 80), ("label-outlined.jpg", 40)]
    #expect(try FileSystem.names(in: folder["out"]) == tops.map(\.0))
    for (name, top) in tops {
      #expect(abs(try #require(try topOfOutline(in: "out/" + name, column: 170)) - top) <= 4, "\(name)")
    }
  }

  @Test(arguments: ["label.png", "link.png"])
  func outlinedCopyNeverReplacesAnInput(target: String) throws {
    let original = try PNG.encode(label)
    try write(original, to: "label.png")
    try #require(symlink("label.png", folder["link.png"]) == 0)
    let program = try scan("--outline", target, "label.png")
    #expect(try program.wait() == .exited(2))
    #expect(program.output == "QR_CODE\thello\n" && program.errors.contains("would replace"))
    #expect(try readFile(folder["label.png"]) == original)
  }
}
