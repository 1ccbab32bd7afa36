import BridgeClient
import Pixels
import TestSupport
import Testing

@Suite(.serialized)
struct PictureKindTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon.showingNothing()
    client = try daemon.connect()
  }

  /// Through `analyzeImage`, and through `scan` under a name that says nothing of the format.
  private func expectLabel(in file: [UInt8], _ kind: Comment) throws {
    let barcodes = try client.analyzeImage(file)
    #expect(barcodes.map(\.text) == [Label.text], kind)
    let corners: [Point] = [[60, 40], [186, 40], [186, 166], [60, 166]]
    let errors = zip(barcodes.first?.corners.points ?? [], corners).map {
      abs($0.x - $1.x) + abs($0.y - $1.y)
    }
    #expect(errors.allSatisfy { $0 <= 6 }, kind)
    #expect(try daemon.run("scan", daemon.folder.write(file, to: "a.gif")).output == "QR_CODE\thello\n", kind)
  }

  /// ImageMagick picks the least depth that holds the greys, and garbles pure black and white at 16 bits.
  @Test(arguments: [
    (1, 0, "-monochrome png:-"), (2, 0, "+level 0,66.667% -depth 2 png:-"),
    (4, 0, "+level 6.667%,93.333% -depth 4 png:-"), (8, 0, "-blur 0x0.5 -depth 8 png:-"),
    (16, 0, "-depth 16 -blur 0x0.5 -define png:bit-depth=16 -define png:color-type=0 png:-"),
    (8, 2, "png24:-"), (16, 2, "png48:-"), (8, 3, "+level-colors navy,yellow png8:-"),
  ])
  func png(depth: UInt8, colourType: UInt8, recipe: String) throws {
    for interlace in ["None", "PNG"] {
      let file = try Label.picture().saved("-strip -interlace \(interlace) \(recipe)")
      try #require(Array(file[24...25]) == [depth, colourType])
      try expectLabel(in: file, "interlace \(interlace)")
    }
  }

  /// Every pixel is black, so only the transparency draws the code.
  @Test(arguments: ["png32:-", "png64:-", "png8:-", "-define png:color-type=4 png:-", "webp:-"])
  func transparencyLiesOnWhite(recipe: String) throws {
    let label = try Label.picture()
    let ink = try Image(
      size: label.size, format: .rgba, pixels: label.pixels.flatMap { [0, 0, 0, 255 - $0] })
    try expectLabel(in: ink.saved(recipe), "")
  }

  @Test(arguments: [
    "jpeg:-", "-type TrueColor -sampling-factor 2x2 jpeg:-", "-type TrueColor -interlace JPEG jpeg:-",
    "-colorspace CMYK jpeg:-", "+level-colors navy,yellow -colorspace CMYK -interlace JPEG jpeg:-", "webp:-",
    "-define webp:lossless=true webp:-",
  ])
  func jpegAndWebP(recipe: String) throws { try expectLabel(in: Label.picture().saved(recipe), "") }

  @Test(arguments: 1...6, [8, 16])
  func pnm(kind: Int, depth: Int) throws {
    let recipe = "-depth \(depth) \(kind <= 3 ? "-compress none" : "") \(["ppm", "pbm", "pgm"][kind % 3]):-"
    let file = try Label.picture().saved(recipe)
    try #require(file.starts(with: "P\(kind)".utf8))
    try expectLabel(in: file, "")
  }

  /// Each recipe stores the picture as a camera would that wrote this orientation.
  @Test(
    arguments: zip(
      1...8, ["", "-flop", "-rotate 180", "-flip", "-transpose", "-rotate 270", "-transverse", "-rotate 90"]))
  func cornersFollowTheEXIFOrientation(orientation: Int, recipe: String) throws {
    let jpeg = try Label.picture().saved(recipe + " jpeg:-")
    try expectLabel(in: tagging(jpeg, orientation: orientation, bigEndian: true), "big-endian")
    try expectLabel(in: tagging(jpeg, orientation: orientation, bigEndian: false), "little-endian")
  }

  @Test(
    arguments: ["QRCODE", "MICROQR", "DATAMATRIX", "AZTEC", "PDF417", "CODE128", "CODE39", "CODE93"].map {
      ($0, "TINY 42", "TINY 42")
    }
      + [("CODABAR", "A204815B", "204815"), ("DBAR_OMN", "0400123456789", "0104001234567891")])
  func noMarginAndOnePixelAModule(symbology: String, data: String, text: String) throws {
    let file = try PNG.encode(Zint.draw(symbology, data, module: 1))
    #expect(try client.analyzeImage(file).map(\.text) == [text])
  }

  @Test func scanReadsAPipe() throws {
    let path = try daemon.folder.write(Label.picture().saved("jpeg:-"), to: "label")
    for operand in ["", "-", "/dev/stdin"] {
      let program = try Program.run(["sh", "-c", #"cat "$1" | "$0" scan $2"#, Daemon.binary, path, operand])
      #expect(program.output == "QR_CODE\thello\n", "\(program.errors)")
    }
  }
}
