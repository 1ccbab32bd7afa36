import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct StreamTests {
  private let scanner = Scanner()

  private func show(_ number: Int, _ symbols: [(image: Image, x: Int, y: Int)]) -> [Barcode] {
    Image.sheet(width: 1280, height: 720, with: symbols).withView {
      scanner.scanFrame($0, timestamp: number * 33_333, for: BarcodeFilter()).barcodes
    }
  }

  @Test(arguments: [BarcodeFormat.qr, .dataMatrix, .pdf417, .ean13])
  func movingTwinsAreBothReadInEveryFrame(format: BarcodeFormat) throws {
    let symbol = try Sample.of(format).draw(module: 3)
    for frame in 1...20 {
      let found = show(frame, [(symbol, 60 + 9 * frame, 60), (symbol, 600 - 7 * frame, 400 + 2 * frame)])
      // A search may take a few frames to find them.
      guard frame > 4 else { continue }
      #expect(found.count == 2)
    }
  }

  @Test(arguments: ["QRCODE", "CODE128", "PDF417"]) func aSwappedOrGoneCodeIsNeverCarriedOver(
    symbology: String
  ) throws {
    let (first, second) = (try Zint.draw(symbology, "ticket 1"), try Zint.draw(symbology, "ticket 2"))
    let before = (1...6).map { show($0, [(first, 300, 200)]) }[5]
    #expect(before.map(\.text) == ["ticket 1"])
    let after = show(7, [(second, 300, 200)])
    #expect(after.map(\.text) == ["ticket 2"])
    #expect(show(8, []).isEmpty)
  }

  @Test func aCodeThatEntersAStillViewIsReadInThatFrame() throws {
    let (held, new) = (try Sample.of(.qr).draw(), try Sample.of(.ean13).draw())
    for frame in 1...13 { _ = show(frame, [(held, 100, 100)]) }
    #expect(show(14, [(held, 100, 100), (new, 700, 300)]).map(\.format) == [.qr, .ean13])
  }
}
