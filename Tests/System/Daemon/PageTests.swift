import BarcodeScanner
import BridgeClient
import Pixels
import TestSupport
import Testing

@Suite(.serialized)
struct PageTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon.showingNothing()
    client = try daemon.connect()
  }

  /// A file with a page for each text, which is blank for nil.
  private func document(_ texts: [String?], _ recipe: String) throws -> [UInt8] {
    let paths = try texts.enumerated().map { index, text in
      let symbols = try text.map { [(image: try Zint.draw("QRCODE", $0, module: 6), x: 40, y: 30)] } ?? []
      return try daemon.folder.write(
        PNG.encode(.sheet(width: 240, height: 200, with: symbols)), to: "\(index).png")
    }
    return try Program.output(of: ["convert"] + paths + recipe.split(separator: " ").map(String.init))
  }

  private func fault(of file: [UInt8]) -> String {
    let error = #expect(throws: MethodError.self) { try client.analyzeImage(file) }
    #expect(error?.code == "bad_image")
    return error?.message ?? ""
  }

  @Test(arguments: [
    "-monochrome -compress Group4 tiff:-", "tiff64:-", "gif:-", "-layers Optimize gif:-",
    "-resize 100%x48% -density 204x98 -threshold 50% -compress Fax tiff:-",
    "pbm:-", "pgm:-", "-depth 16 ppm:-", "-compress None pbm:-", "-compress None pgm:-",
  ])
  func everyPageIsReadAndNamed(recipe: String) async throws {
    let file = try document(["one", nil, "three", "one"], recipe)
    for barcodes in [try client.analyzeImage(file), try await DetectBarcodesRequest().perform(on: file)] {
      #expect(barcodes.map(\.text) == ["one", "three", "one"])
      #expect(barcodes.map(\.page) == [1, 3, 4])
    }
  }

  @Test(arguments: ["tiff:-", "gif:-", "bmp:-", "png:-", "pgm:-", "-compress None ppm:-"])
  func onlyPageHasNoNumber(recipe: String) throws {
    #expect(try client.analyzeImage(document(["one"], recipe)).map(\.page) == [nil])
  }

  @Test(arguments: ["-strip png:-", "jpeg:-"])
  func joinedPicturesArePages(recipe: String) throws {
    let file = try document(["one"], recipe) + document([nil], recipe) + [0, 0] + document(["three"], recipe)
    let lines = try Program.run([Daemon.binary, "scan"], input: file + Array("a trailer".utf8)).lines
    #expect(lines == ["QR_CODE\tone\tpage 1", "QR_CODE\tthree\tpage 3"])
    #expect(fault(of: file.dropLast(100)).hasPrefix("page 3: damaged picture"))
  }

  @Test(arguments: [(0xe2, "MPF\0MM\0*"), (0xe1, "http://ns.adobe.com/xap/1.0/\0<GContainer:Directory>")])
  func photosAttachmentsAreNoPages(marker: UInt8, segment: String) throws {
    let jpeg = try document(["one"], "jpeg:-")
    let head: [UInt8] = [0xff, 0xd8, 0xff, marker, 0, UInt8(2 + segment.utf8.count)] + segment.utf8
    #expect(try client.analyzeImage(head + jpeg.dropFirst(2) + jpeg).map(\.page) == [nil])
  }

  @Test func sheetOfOverAThousandCodesIsReadWhole() async throws {
    let code = try Zint.draw("DATAMATRIX", "1", module: 3)
    let places = (0..<1200).map { (index: Int) in
      (image: code, x: 12 + index % 40 * 44, y: 12 + index / 40 * 44)
    }
    let file = try PNG.encode(.sheet(width: 1780, height: 1340, with: places))
    #expect(try client.analyzeImage(file).count == 1200)
    #expect(try await DetectBarcodesRequest().perform(on: file).count == 1200)
    #expect(try Program.run([Daemon.binary, "scan"], input: file).lines.count == 1200)
    #expect(
      try Program.run([Daemon.binary, "scan", "--max-barcodes", "999"], input: file).lines.count == 999)
  }

  @Test func maxBarcodesCountsAcrossPages() throws {
    var filter = BarcodeFilter()
    filter.maxBarcodes = 2
    let file = try document(["one", "two", "three"], "tiff:-")
    #expect(try client.analyzeImage(file, filter: filter).map(\.text) == ["one", "two"])
  }

  @Test(arguments: ["-compress LZW tiff:-", "gif:-", "pgm:-"])
  func fileThatIsCutShortNamesThePage(recipe: String) throws {
    let file = try document(["one", "two", "three"], recipe)
    #expect(fault(of: Array(file[..<(file.count / 2)])).hasPrefix("page 2: damaged picture"))
  }

  @Test(arguments: ["-compress Zip tiff:-", "-monochrome -compress Group4 tiff:-"])
  func overwrittenPageIsNamed(recipe: String) throws {
    var file = try document(["one", "two"], recipe)
    // The first page's pixels follow the 8 bytes of the header.
    file.replaceSubrange(24..<56, with: repeatElement(0, count: 32))
    #expect(fault(of: file).hasPrefix("page 1: damaged picture"))
  }

  @Test func fileMayHaveAThousandPages() throws {
    func blank(pages: Int) -> [UInt8] {
      let screen = [UInt8](hex: "474946383961 0100 0100 800000 ffffff 000000")
      let frame = [UInt8](hex: "2c 0000 0000 0100 0100 00 02 02 4401 00")
      return screen + repeatElement(frame, count: pages).joined() + [0x3b]
    }
    #expect(try client.analyzeImage(blank(pages: 1000)) == [])
    #expect(
      fault(of: blank(pages: 1001)) == "page 1001: a file of over 1000 pages is not supported; split it")
  }
}
