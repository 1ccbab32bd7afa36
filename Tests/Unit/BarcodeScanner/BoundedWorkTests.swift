import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// No picture makes a scan run away, and clutter never starves a real code. Work is counted, not timed.
@Suite struct BoundedWorkTests {
  enum Clutter: CaseIterable {
    case finderPatterns, bullseyes, damagedQR, damagedDataMatrix, bars

    func tile() throws -> Image {
      switch self {
      case .finderPatterns: Self.rings([true, true, false, true, false])
      case .bullseyes: Self.rings([true, false, true, false, true, false])
      case .damagedQR: try Self.damaged("QRCODE")
      case .damagedDataMatrix: try Self.damaged("DATAMATRIX")
      case .bars: try Self.damaged("CODE128")
      }
    }

    private static func rings(_ isDark: [Bool]) -> Image {
      let side = 3 * (2 * isDark.count - 1)
      return Image(size: PixelSize(width: side, height: side), format: .gray) { view in
        for index in 0..<side * side {
          let ring = max(abs(index % side / 3 - side / 6), abs(index / side / 3 - side / 6))
          view.base[index] = isDark[ring] ? 0 : 255
        }
      }
    }

    /// With its middle turned upside down and back to front, which keeps the texture and spoils the data.
    private static func damaged(_ symbology: String) throws -> Image {
      var symbol = try Zint.draw(
        symbology, "damaged beyond repair 0123", module: 3,
        options: symbology == "DATAMATRIX" ? ["--square"] : [])
      symbol.withMutableView { view in
        let rows = symbology == "CODE128" ? 0..<view.height : 24..<view.height - 3
        for y in rows {
          var middle = UnsafeMutableBufferPointer(start: view.row(y) + 24, count: view.width - 27)
          middle.reverse()
        }
      }
      return symbol.padded(9)
    }

    func sheet(width: Int, height: Int) throws -> Image {
      let tile = try tile()
      let columns = stride(from: 0, through: width - tile.size.width, by: tile.size.width)
      let rows = stride(from: 0, through: height - tile.size.height, by: tile.size.height)
      return .sheet(width: width, height: height, with: rows.flatMap { y in columns.map { (tile, $0, y) } })
    }
  }

  private func frame(with clutter: Clutter, and code: Image) throws -> Image {
    .sheet(
      width: 1920, height: 1080,
      with: [(try clutter.sheet(width: 900, height: 1000), 20, 40), (code, 1250, 350)])
  }

  private func work(on picture: Image) -> (work: Int, texts: [String]) {
    let scanner = Scanner()
    let found = picture.withView { scanner.scanPicture($0, for: BarcodeFilter()) }
    return (scanner.work, found.map(\.text))
  }

  @Test(arguments: Clutter.allCases) func clutterCostsLittleMoreThanTheBudgetAndHidesNothing(clutter: Clutter)
    throws
  {
    let (work, texts) = work(on: try frame(with: clutter, and: Sample.of(.qr).draw(module: 5)))
    #expect(texts == [Sample.of(.qr).text])
    #expect(work < 2 * Budget.picture.remaining)
  }

  @Test(arguments: Clutter.allCases) func tenTimesThePixelsCostNoMoreThanTenTimesTheWork(clutter: Clutter)
    throws
  {
    let small = work(on: try clutter.sheet(width: 950, height: 630)).work
    #expect(work(on: try clutter.sheet(width: 3000, height: 2000)).work < 12 * small)
  }

  @Test(arguments: [(1, 16000), (16000, 1), (3, 16000), (16000, 9)]) func aStripCostsLittle(
    width: Int, height: Int
  ) throws {
    var random = SeededGenerator(seed: 41)
    let size = PixelSize(width: width, height: height)
    let (work, texts) = work(
      on: try Image(size: size, format: .gray, pixels: random.bytes(size.area).map { $0 > 127 ? 255 : 0 }))
    #expect(texts.isEmpty && work < Budget.picture.remaining / 4)
  }

  @Test(arguments: Clutter.allCases, [Float(0), 1.8])
  func whatAStillReadsBesideClutterAStreamReadsAndGoesOnReading(clutter: Clutter, smear: Float) throws {
    let code = Shot(module: 5, smear: smear, ink: 20, paper: 255, noise: 0).take(
      try Sample.of(.qr).draw(module: Shot.fine))
    let picture = try frame(with: clutter, and: code)
    try #require(scan(picture).count == 1)
    let scanner = Scanner()
    let counts = (1...36).map { number in
      picture.withView {
        scanner.scanFrame($0, timestamp: number * 33_333, for: BarcodeFilter())
      }.barcodes.count
    }
    #expect(counts.drop { $0 == 0 }.allSatisfy { $0 == 1 })
    #expect(counts[smear == 0 ? 1 : 29] == 1)
  }

  @Test func clutterOutsideTheWindowCostsNothing() throws {
    let code = try Sample.of(.qr).draw(module: 5)
    var filter = BarcodeFilter()
    filter.window = BarcodeFilter.Window(left: 0.6, top: 0.2, right: 0.9, bottom: 0.8)
    let works = try [
      frame(with: .damagedQR, and: code), .sheet(width: 1920, height: 1080, with: [(code, 1250, 350)]),
    ].map { picture in
      let scanner = Scanner()
      #expect(picture.withView { scanner.scanPicture($0, for: filter) }.count == 1)
      return scanner.work
    }
    #expect(works[0] < works[1] * 3 / 2)
  }
}
