import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// PDF, HEIC and AVIF, through this machine's Poppler and libheif.
@Suite(.serialized)
struct DocumentTests {
  private let daemon: Daemon
  private let client: BridgeClient
  /// Its QR code spans (300, 180) to (720, 600) at 300 dpi.
  private let ticket: PDF.Page

  init() throws {
    daemon = try Daemon.showingNothing()
    client = try daemon.connect()
    ticket = PDF.Page(content: try PDF.vector("QRCODE", "ticket", x: 72, y: 72, module: 4.8))
  }

  private func expectTopLeft(of barcodes: [Barcode], at expected: Point, within error: Float = 4) throws {
    let corner = try #require(barcodes.first).corners.topLeft
    #expect(abs(corner.x - expected.x) <= error && abs(corner.y - expected.y) <= error, "\(corner)")
  }

  private func complaint(about file: [UInt8], to client: BridgeClient? = nil) -> String {
    let error = #expect(throws: MethodError.self) { try (client ?? self.client).analyzeImage(file) }
    #expect(error?.code == "bad_image")
    return error?.message ?? ""
  }

  /// What a program writes to the file "out".
  private func output(of command: String, from files: [String: [UInt8]]) throws -> [UInt8] {
    for (name, bytes) in files { try daemon.folder.write(bytes, to: name) }
    _ = try Program.output(
      of: ["env", "-C", daemon.folder.path] + command.split(separator: " ").map(String.init))
    return try readFile(daemon.folder["out"])
  }

  @Test func vectorsScansAndFontsAreReadWithTheirPages() throws {
    let scan = PDF.raster(try Label.picture(), x: 0, y: 0, width: 288, height: 216)
    let file = PDF.file([ticket, PDF.Page(), PDF.Page(content: scan), PDF.Page(content: PDF.textInFonts)])
    let found = try client.analyzeImage(file)
    #expect(found.map(\.text) == ["ticket", "hello", "CAB"])
    #expect(found.map(\.page) == [1, 3, 4])
    try expectTopLeft(of: found, at: [300, 180])
    let piped = try Program.run([Daemon.binary, "scan"], input: Array("\r\n".utf8) + file)
    #expect(
      piped.lines == ["QR_CODE\tticket\tpage 1", "QR_CODE\thello\tpage 3", "CODE_39\tCAB\tpage 4"],
      "\(piped.errors)")
  }

  @Test func smallDenseCodeOnA4() throws {
    let text = String(repeating: "Invoice 2024-000123; ", count: 8)
    let module = 0.15 * 72 / 25.4
    let page = PDF.Page(
      size: (595, 842), content: try PDF.vector("DATAMATRIX", text, x: 500.1, y: 40.3, module: module))
    #expect(try client.analyzeImage(PDF.file([page])).map(\.text) == [text])
  }

  @Test func cornersLieOnThePageAsItIsShown() throws {
    var page = ticket
    page.entries = "/Rotate 90 /CropBox [24 0 288 216]"
    let found = try client.analyzeImage(PDF.file([page]))
    #expect(found.map(\.angle) == [90] && found.map(\.page) == [nil])
    try expectTopLeft(of: found, at: [720, 200])
  }

  @Test func pageThatIsDrawnSmallerKeepsItsCornersAndOutlines() throws {
    let banner = PDF.Page(
      size: (14400, 144), content: try PDF.vector("QRCODE", "far", x: 14040, y: 24, module: 4.8))
    let file = PDF.file([banner])
    let found = try client.analyzeImage(file)
    try expectTopLeft(of: found, at: [58500, 80], within: 6)

    try daemon.run("scan", "--outline", daemon.folder["copy.png"], daemon.folder.write(file, to: "a.pdf"))
      .wait()
    let copy = try Image(decoding: readFile(daemon.folder["copy.png"]), as: .rgba)
    let scale = Double(copy.size.width) / 60000
    #expect(scale < 1)
    #expect(copy[Int(58500 * scale), Int(80 * scale)] == [255, 40, 40, 255])
  }

  @Test func folderOfMixedFilesIsOutlinedAndExplained() throws {
    try FileSystem.makeFolders(daemon.folder["in"])
    let red = PDF.Page(content: "1 0 0 rg 0 0 9 9 re f 0 g " + ticket.content)
    try daemon.folder.write(PNG.encode(Label.picture()), to: "in/a.png")
    try daemon.folder.write(PDF.file([ticket, red]), to: "in/b")
    try daemon.folder.write(Label.picture().saved("heic:-"), to: "in/c.heic")
    try daemon.folder.write(PDF.file([ticket]), to: "in/d.pdf")
    let scan = try daemon.run(
      "scan", "--outline", daemon.folder["o"], "--explain", daemon.folder["e"], daemon.folder["in"])
    #expect(try scan.wait() == .exited(0), "\(scan.errors)")
    #expect(
      scan.lines.map { $0.split(separator: "\t")[2] } == ["hello", "ticket", "ticket", "hello", "ticket"])
    #expect(try FileSystem.names(in: daemon.folder["o"]).count == 5)
    #expect(try FileSystem.names(in: daemon.folder["e"]).count >= 4)
    let copy = try Image(decoding: readFile(daemon.folder["o/b-outlined-page-2.png"]), as: .rgba)
    #expect(copy[5, 895] == [255, 0, 0, 255] && copy[5, 5] == [255, 255, 255, 255])
  }

  @Test func lockedPDFSaysSoAndOneThatOnlyForbidsChangesIsRead() throws {
    let files = ["in.pdf": PDF.file([ticket])]
    let locked = try output(of: "qpdf --encrypt user owner 256 -- in.pdf out", from: files)
    #expect(complaint(about: locked).contains("locked with a password"))
    let restricted = try Program.output(of: [
      "qpdf", "--encrypt", "", "owner", "256", "--", daemon.folder["in.pdf"], "-",
    ])
    #expect(try client.analyzeImage(restricted).map(\.text) == ["ticket"])
  }

  @Test func damagedPDFSaysSo() throws {
    let whole = PDF.file([ticket, ticket])
    let linearised = try output(of: "qpdf --linearize in.pdf out", from: ["in.pdf": whole])
    for file in [whole, linearised] {
      #expect(complaint(about: Array(file.prefix(file.count * 3 / 4))).contains("the PDF is cut short"))
    }
    #expect(complaint(about: Array("%PDF-1.7\nstartxref\n0\n%%EOF".utf8)).contains("damaged picture: PDF"))

    let file = PDF.file([PDF.Page(streamEntries: "/Filter /FlateDecode", content: "not compressed"), ticket])
    #expect(complaint(about: file).hasPrefix("page 1: damaged picture: PDF"))
    let scan = try Program.run([Daemon.binary, "scan"], input: file)
    #expect(try scan.wait() == .exited(2) && scan.lines == ["QR_CODE\tticket\tpage 2"])
  }

  @Test(arguments: [
    ("BT /AbsentBars 30 Tf 9 9 Td (*CAB*) Tj ET", "does not embed its barcode font 'Free3of9'"),
    ("BI /W 8 /H 8 /CS /G /BPC 8 /F /DCT ID no JPEG EI", "cannot be drawn"),
    ("BI /W 1 /H 1 /CS /G /BPC 8 /F /Novel ID x EI", "cannot be drawn"),
    ("/Lost Do", "cannot be drawn"),
  ])
  func pageThatLacksAPartIsNotTakenForEmpty(part: String, reason: String) throws {
    let caption = PDF.Page(content: "BT /Plain 12 Tf 9 9 Td (Terms) Tj ET")
    let message = complaint(about: PDF.file([caption, PDF.Page(content: part)]))
    #expect(message.hasPrefix("page 2: ") && message.contains(reason), "\(message)")
    let besideACode = PDF.Page(content: ticket.content + part)
    #expect(try client.analyzeImage(PDF.file([besideACode, caption])).map(\.text) == ["ticket"])
  }

  @Test func pagesBeyondTheLimitAreRefused() throws {
    let file = PDF.file(Array(repeating: PDF.Page(size: (2, 2)), count: PageReader.maxPages + 1))
    #expect(complaint(about: file).contains("over 1000 pages"))
  }

  /// The HEICs have a thumbnail, which is no page.
  @Test(arguments: ["heif-enc -t 64 -o out in.png -b", "avifenc --speed 10 in.png -o out --depth"], [8, 10])
  func photoIsRead(encoder: String, bits: Int) throws {
    let source = try Label.picture().saved("+level-colors navy,yellow " + (bits == 8 ? "png24:-" : "png48:-"))
    let file = try output(of: "\(encoder) \(bits)", from: ["in.png": source])
    let found = try client.analyzeImage(file)
    #expect(found.map(\.text) == [Label.text] && found.map(\.page) == [nil])
    try expectTopLeft(of: found, at: [60, 40])
    #expect(complaint(about: Array(file.prefix(file.count / 2))).contains("damaged"))
  }

  /// As a phone does, it states the turn both in the file's own way and in EXIF.
  @Test func photoIsTurnedOnce() throws {
    let jpeg = try tagging(
      Label.picture().saved("-rotate 270 -type TrueColor jpeg:-"), orientation: 6, bigEndian: true)
    let file = try output(of: "avifenc --speed 10 --irot 3 in.jpg -o out", from: ["in.jpg": jpeg])
    try #require(file.firstRange(of: "Exif".utf8) != nil)
    try expectTopLeft(of: client.analyzeImage(file), at: [60, 40])
  }

  @Test func picturesOfOneFileAreItsPages() throws {
    let pictures = try ["a.png": Image.sheet(width: 64, height: 64), "b.png": Label.picture()].mapValues {
      try $0.saved("png24:-")
    }
    #expect(
      try client.analyzeImage(output(of: "heif-enc -o out a.png b.png", from: pictures)).map(\.page) == [2])
  }

  @Test func missingLibraryIsNamedByItsPackage() throws {
    // The loader stops at the first file of a library's name.
    let stubs = try TemporaryFolder()
    for name in ["libpoppler-glib.so.8", "libheif.so.1"] { try stubs.write([], to: name) }
    let environment = ["LD_LIBRARY_PATH": stubs.path]
    let bare = try Daemon(cameras: [daemon.folder["picture.png"]], environment: environment)
    let client = try bare.connect()
    #expect(complaint(about: PDF.file([ticket]), to: client) == "to read PDF, install libpoppler-glib8")
    #expect(
      complaint(about: try Label.picture().saved("heic:-"), to: client) == "to read HEIC, install libheif1")
    #expect(try client.analyzeImage(PNG.encode(Label.picture())).count == 1)

    let doctor = try Program.run(
      [Daemon.binary, "doctor", "--socket", bare.socketPath], environment: environment)
    #expect(try doctor.wait() == .exited(0))
    #expect(
      doctor.lines.filter { $0.contains("documents") } == [
        "note  documents: for PDF, install libpoppler-glib8", "note  documents: for HEIC, install libheif1",
        "note  documents: for AVIF, install libheif1",
      ])
  }
}
