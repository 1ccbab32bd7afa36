import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

@Suite(.serialized)
struct PictureTroubleTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon.showing(Label.picture())
    client = try daemon.connect()
  }

  /// `analyzeImage` and `scan` both name the cause, and go on to a good picture.
  private func expectRefusal(of file: [UInt8], naming cause: String) throws {
    let error = #expect(throws: MethodError.self, "\(file.count) bytes") { try client.analyzeImage(file) }
    #expect(error?.code == "bad_image")
    #expect(error?.message?.contains(cause) == true, "\(String(describing: error))")
    let (bad, good) = (try daemon.folder.write(file, to: "bad"), daemon.folder["picture.png"])
    #expect(try client.analyzeImage(readFile(good)).map(\.text) == [Label.text])
    let scan = try daemon.run("scan", bad, good)
    #expect(try scan.wait() == .exited(2))
    #expect(scan.errors.contains(bad) && scan.errors.contains(cause), "\(scan.errors)")
    #expect(scan.lines == ["\(good)\tQR_CODE\thello"])
  }

  /// The first bytes of each.
  @Test(arguments: [
    ("<svg ", "SVG", "save the picture as PNG"), ("P7\nWIDTH 1\n", "PAM", "save the picture as PNG"),
  ])
  func otherFormatIsNamedWithAWayToConvertIt(head: String, format: String, cure: String) throws {
    try expectRefusal(of: Array(head.utf8), naming: "\(format) is not supported")
    try expectRefusal(of: Array(head.utf8), naming: cure)
  }

  @Test func fileThatIsNoPicture() throws {
    try expectRefusal(of: [], naming: "empty")
    try expectRefusal(
      of: Array("BMX is a plain word".utf8),
      naming: "not a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM picture, nor a PDF, HEIC or AVIF")
  }

  @Test(arguments: [
    "-strip png:-", "jpeg:-", "-interlace JPEG jpeg:-", "webp:-", "-define webp:lossless=true webp:-",
    "tiff:-", "gif:-", "-compress None bmp:-", "-type Palette -compress RLE -blur 0x1 bmp3:-", "pbm:-",
    "pgm:-", "ppm:-", "-compress none pbm:-", "-compress none pgm:-",
  ])
  func truncatedFileIsDamaged(recipe: String) throws {
    let file = try Label.picture().saved(recipe)
    for count in [14, file.count / 2, file.count * 2 / 3] {
      try expectRefusal(of: Array(file[..<count]), naming: "damaged")
    }
  }

  @Test(arguments: ["-strip png:-", "jpeg:-", "webp:-", "-compress none pgm:-"])
  func overwrittenFileIsDamaged(recipe: String) throws {
    var file = try Label.picture().saved(recipe)
    file.replaceSubrange(20..<file.count / 2, with: repeatElement(0xaa, count: file.count / 2 - 20))
    try expectRefusal(of: file, naming: "damaged")
  }

  /// Only headers: a decoder that went on to the pixels would call these damaged instead.
  @Test(arguments: [
    "89504e470d0a1a0a 0000000d 49484452 00002ee0 00002ee0 0800000000 742ed32d 00000000 49444154",
    "ffd8 ffc0 000b 08 2ee0 2ee0 01 011100 ffda 0008 01 0100 003f00",
    "52494646 16000000 57454250 5650384c 0a000000 2f dfeeb70b 0000000000",
    "474946383961 e02e e02e 000000 2c 0000 0000 e02e e02e 00 02",
    "424d 00000000 00000000 36000000 28000000 e02e0000 e02e0000 0100 1800"
      + String(repeating: "00", count: 24),
    "49492a00 08000000 0400 0001 0300 01000000 e02e0000 0101 0300 01000000 e02e0000"
      + "1101 0400 01000000 08000000 1701 0400 01000000 01000000 00000000",
    Array("P5 12000 12000 255\n".utf8).hex,
  ])
  func over100MegapixelsIsRefusedFromTheHeader(header: String) throws {
    try expectRefusal(of: [UInt8](hex: header), naming: "100 megapixels")
  }

  @Test func liveScanningGoesOnDuringAStill() throws {
    let file = try PNG.encode(Label.picture())
    let sender = try RawClient(daemon)
    let call = MethodCall("analyzeImage", ["bytes": .bytes(file)])
    try sender.send(RawClient.frame(call, id: 1))
    _ = try sender.nextReply()
    // Frozen, the pictures' worker stands for one with a picture that takes very long.
    let worker = try #require(daemon.process.children.first)
    kill(worker.id, SIGSTOP)
    try sender.send(RawClient.frame(call, id: 2) + RawClient.frame(MethodCall("getPreviewWidth"), id: 3))
    #expect(try sender.nextReply()?.id == 3)
    try client.startCamera()
    for _ in 1...3 { #expect(try client.freshTexts(count: 1) == [Label.text]) }
    kill(worker.id, SIGCONT)
    #expect(try sender.nextReply()?.response.result(of: call.method)[0]?["text"] == "hello")
  }
}
