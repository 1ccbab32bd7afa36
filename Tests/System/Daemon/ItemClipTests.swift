import FoundationEssentials
import Pixels
import TestSupport
import Testing

/// Clips with a known count of items, through `scan --report once`.
struct ItemClipTests {
  private typealias Layer = (image: Image, x: Int, y: Int)

  private static let size = PixelSize(width: 400, height: 240)
  /// A slow camera, so that few frames make seconds.
  private static let rate = 10
  private static let product = "5012345678900"

  private let label: Image
  private let counter = Self.plain(90, Self.size.width, Self.size.height)

  init() throws { label = try Self.label("EANX", Self.product) }

  private static func label(_ symbology: String, _ data: String, module: Int = 2) throws -> Image {
    let symbol = try Zint.draw(symbology, data, module: module)
    let sheet = Image.sheet(
      width: symbol.size.width + 56, height: symbol.size.height + 20, with: [(symbol, 28, 10)])
    return try lit(sheet, by: 0.8)
  }

  private static func plain(_ level: UInt8, _ width: Int, _ height: Int) -> Image {
    Image(size: PixelSize(width: width, height: height), format: .gray) { $0.fill(level) }
  }

  private static func lit(_ image: Image, by gain: Float) throws -> Image {
    try Image(size: image.size, format: .gray, pixels: image.pixels.map { 15 + UInt8(Float($0) * gain) })
  }

  private static func converted(_ image: Image, _ options: String...) throws -> Image {
    try Image(
      decoding: Program.output(of: ["convert", "png:-"] + options + ["pgm:-"], input: PNG.encode(image)))
  }

  /// Each layer is cut off at the frame's edges.
  private func frame(_ layers: Layer...) -> Image { frame(layers) }

  private func frame(_ layers: [Layer]) -> Image {
    Image(size: Self.size, format: .gray) { frame in
      for (image, x, y) in [(counter, 0, 0)] + layers {
        let columns = (x..<x + image.size.width).clamped(to: 0..<frame.width)
        let rows = (y..<y + image.size.height).clamped(to: 0..<frame.height)
        guard !columns.isEmpty, !rows.isEmpty else { continue }
        image.withView {
          $0.cropped(
            x: columns.lowerBound - x..<columns.upperBound - x, y: rows.lowerBound - y..<rows.upperBound - y
          )
          .copy(to: frame.cropped(x: columns, y: rows))
        }
      }
    }
  }

  private func held(_ frame: Image, _ seconds: Double) -> [Image] {
    Array(repeating: frame, count: Int(seconds * Double(Self.rate)))
  }

  private func values(in frames: [Image], flags: [String] = ["--report", "once"]) throws -> [String] {
    struct Code: Decodable {
      let text: String
      let addOn: String?
    }
    struct Result: Decodable { let barcodes: [Code] }
    let clip = y4m(
      "W\(Self.size.width) H\(Self.size.height) F\(Self.rate):1 Cmono XCOLORRANGE=FULL",
      frames: frames.map(\.pixels))
    let output = try Program.output(of: [Daemon.binary, "scan", "--json"] + flags, input: clip)
    return try JSONDecoder().decode(Result.self, from: Data(output)).barcodes.map {
      $0.text + ($0.addOn.map { "+" + $0 } ?? "")
    }
  }

  @Test(arguments: ["thumb", "hand", "defocus", "dim", "dark"], ["EANX", "QRCODE"])
  func anItemThatCannotBeReadForSecondsIsOne(trouble: String, symbology: String) throws {
    let label = try Self.label(symbology, Self.product, module: symbology == "EANX" ? 2 : 4)
    let clear = frame((label, 80, 60))
    let spoilt =
      switch trouble {
      case "thumb": frame((clear, 0, 0), (Self.plain(130, 50, 240), 140, 50))
      case "hand": frame((clear, 0, 0), (Self.plain(160, label.size.width + 10, 240), 75, 55))
      case "defocus": try Self.converted(clear, "-blur", "0x5")
      case "dim": try Self.converted(Self.lit(clear, by: 0.05), "-blur", "0x2.5")
      default: try Self.lit(clear, by: 0)
      }
    #expect(try values(in: held(clear, 0.3) + held(spoilt, 2.5) + held(clear, 0.3)) == [Self.product])
  }

  @Test(arguments: ["plain", "paper", "ribs"])
  func oneAfterAnotherInOnePlaceAreTwoButOneValue(backdrop: String) throws {
    let ribs: [Layer] = stride(from: 0, to: 400, by: 11).map { (Self.plain(230, 7, 240), $0, 0) }
    let backdrops: [String: [Layer]] = [
      "plain": [], "paper": [(Self.plain(219, 400, 240), 0, 0)], "ribs": ribs,
    ]
    let empty = frame(try #require(backdrops[backdrop]))
    let item = held(frame((empty, 0, 0), (label, 80, 60)), 0.5)
    let clip = item + held(empty, 1.4) + item
    #expect(try values(in: clip) == [Self.product, Self.product])
    #expect(try values(in: clip, flags: []) == [Self.product])
    #expect(try values(in: clip, flags: ["--report", "once", "--forget-after-ms", "2000"]) == [Self.product])
  }

  @Test func aBeltOfFiveIsFive() throws {
    let clip = (0..<62).map { number in frame((0..<5).map { (label, 30 * number - 300 * $0 - 250, 60) }) }
    #expect(try values(in: clip).count == 5)
  }

  @Test func aBoxThatIsSweptThereAndBackCountsOnce() throws {
    let mottle = [
      "-seed", "1", "+noise", "Random", "-colorspace", "Gray", "-resize", "1900x240!", "+level", "20%,50%",
    ]
    let ground = try Image(
      decoding: Program.output(of: ["convert", "-size", "48x6", "xc:"] + mottle + ["-depth", "8", "pgm:-"]))
    let way = Array(stride(from: 0, through: 1500, by: 30))
    let packs: [Layer] = (0..<4).map { (number: Int) in (label, 420 + 270 * number, 50 + 7 * number) }
    let box: [Layer] = [(ground, 0, 0)] + packs
    let clip = (way + way.reversed()).map { left in frame(box.map { ($0.image, $0.x - left, $0.y) }) }
    #expect(try values(in: clip).count == 4)
  }

  @Test func magazinesThatSlideInHaveTheirOwnAddOns() throws {
    let clip = try ["11", "12"].flatMap { issue in
      let cover = try Self.label("EANX", "\(Self.product)+\(issue)")
      return stride(from: 300, through: 40, by: -20).map { frame((cover, $0, 60)) } + held(counter, 0.3)
    }
    #expect(try values(in: clip) == [Self.product + "+11", Self.product + "+12"])
  }

  @Test func aMagazineThatIsFirstReadSmearedHasItsAddOn() throws {
    let cover = try Self.label("EANX", "\(Self.product)+12345")
    let smeared = try Self.converted(cover, "-morphology", "Convolve", "Blur:0x1.6")
    let clip = [frame((smeared, 60, 60)), frame((smeared, 45, 60))] + held(frame((cover, 35, 60)), 0.3)
    #expect(try values(in: clip) == [Self.product + "+12345"])
  }

  @Test(arguments: [255, 219, 120] as [UInt8], ["EANX", "CODE128", "C25INTER"])
  func aSymbolThatIsCutAlongItsLengthIsOneInAStillToo(band: UInt8, symbology: String) throws {
    let label = try Self.label(symbology, symbology == "EANX" ? Self.product : "05012345678900")
    let cut = frame((label, 30, 60), (Self.plain(band, 400, 34), 0, 104))
    #expect(try Program.run([Daemon.binary, "scan"], input: PNG.encode(cut)).lines.count == 1)
    #expect(try values(in: held(cut, 0.6)).count == 1)
  }

  /// Full labels, low ones with their digits, and a column of low ones with nothing between them.
  @Test(arguments: [(50, 2, false), (20, 2, true), (20, 5, false)])
  func identicalLabelsAboveEachOtherAreSeveral(height: Int, count: Int, hasText: Bool) throws {
    let options = [
      "--barcode=CODE128", "--data=PACK-1234", "--height=\(height)", "--direct", "--filetype=png",
    ]
    let symbol = try Image(decoding: Program.output(of: ["zint"] + options + (hasText ? [] : ["--notext"])))
    let pitch = symbol.size.height + 24
    let sheet = Image.sheet(
      width: 400, height: 40 + count * pitch, with: (0..<count).map { (symbol, 40, 30 + $0 * pitch) })
    #expect(try Program.run([Daemon.binary, "scan"], input: PNG.encode(sheet)).lines.count == count)
  }

  @Test(arguments: [150, 170]) func identicalPacksExactlyInLineAreTwo(pitch: Int) throws {
    let pack = Image.sheet(
      width: 238, height: 130, with: [(try Zint.draw("EANX", Self.product, module: 2), 24, 10)])
    let layers: [Layer] = [(Self.plain(89, 640, 360), 0, 0), (pack, 400, 20), (pack, 400, 20 + pitch)]
    let box = try Self.converted(.sheet(width: 640, height: 360, with: layers), "-blur", "0x0.8")
    #expect(try Program.run([Daemon.binary, "scan"], input: PNG.encode(box)).lines.count == 2)
  }

  @Test func forgetAfterAloneIsRefused() throws {
    let scan = try Program.run([Daemon.binary, "scan", "--forget-after-ms", "5"])
    #expect(try scan.wait() == .exited(2) && scan.errors.contains("needs --report once"))
  }
}
