import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

@Suite struct CompositeTests {
  struct Carrier: CustomTestStringConvertible {
    let symbology: String
    let primary: String
    /// Its element strings.
    let text: String

    var testDescription: String { symbology }

    /// Modes 1 to 3 are CC-A, CC-B and CC-C.
    func draw(_ data: String = "[17]271231[10]LOT42", mode: Int = 1) throws -> Image {
      try Zint.draw(
        symbology, data, module: 3, options: ["--mode=\(mode)", "--primary=\(primary)", "--compliantheight"])
    }
  }

  private static let ean = Carrier(symbology: "EANX_CC", primary: "400123456789", text: "0104001234567891")
  private static let dataBar = Carrier(symbology: "DBAR_OMN_CC", primary: "0400123456789", text: ean.text)
  private static let code128 = Carrier(symbology: "GS1_128_CC", primary: "[01]04001234567891", text: ean.text)
  static let carriers = [
    ean, dataBar, code128,
    Carrier(symbology: "EANX_CC", primary: "9638507", text: "0100000096385074"),
    Carrier(symbology: "UPCA_CC", primary: "03600029145", text: "0100036000291452"),
    Carrier(symbology: "UPCE_CC", primary: "0123456", text: "0100012345000065"),
    Carrier(symbology: "DBAR_STK_CC", primary: dataBar.primary, text: ean.text),
    Carrier(symbology: "DBAR_OMNSTK_CC", primary: dataBar.primary, text: ean.text),
    Carrier(symbology: "DBAR_LTD_CC", primary: dataBar.primary, text: ean.text),
    Carrier(symbology: "DBAR_EXP_CC", primary: code128.primary + "[240]AB", text: ean.text + "240AB\u{1d}"),
    Carrier(
      symbology: "DBAR_EXPSTK_CC", primary: code128.primary + "[3103]000123[11]250102",
      text: ean.text + "310300012311250102"),
  ]
  private static let tail = "1727123110LOT42"
  private static let everything = BarcodeFormat.standard.union([.gs1Composite])

  @Test(arguments: carriers, 1...2) func bothPartsAreOneSymbol(carrier: Carrier, mode: Int) throws {
    let found = scan(try carrier.draw(mode: mode).padded(), Self.everything)
    #expect(found.map(\.format) == [.gs1Composite])
    #expect(found.map(\.text) == [carrier.text + Self.tail])
  }

  @Test(arguments: 1...3) func itReadsTurnedAndInAMirror(mode: Int) throws {
    let picture = try Self.code128.draw(mode: mode).padded().altered(
      "-flop", "-background", "white", "-rotate", "115")
    #expect(scan(picture, [.gs1Composite]).map(\.text) == [Self.ean.text + Self.tail])
  }

  /// A bar stands for the separator.
  @Test(arguments: [
    ("[21]ab-12", "21ab-12"), ("[10]7", "107"), ("[11]250102", "11250102"),
    ("[17]260228[21]X1", "1726022821X1"),
    ("[90]BCDEFG1", "90BCDEFG1"), ("[90]123A456[21]AB", "90123A456|21AB"),
    ("[90]7Zab[8004]12345X", "907Zab|800412345X"),
    ("[90]1BCDE[21]AB", "901BCDE|21AB"), ("[90]NAB[10]5", "90NAB|105"),
  ])
  func everyEncodationMethodIsParsed(data: String, expected: String) throws {
    let found = scan(try Self.dataBar.draw(data).padded(), [.gs1Composite])
    #expect(found.map { String($0.text.map { $0 == "\u{1d}" ? "|" : $0 }) } == [Self.ean.text + expected])
  }

  @Test func withItsRowsCoveredOnlyANamedLinearFormatIsReported() throws {
    let covered = try Self.dataBar.draw().altered("-fill", "white", "-draw", "rectangle 0,0 999,17").padded()
    #expect(scan(covered, [.gs1Composite]).isEmpty)
    #expect(scan(covered, Self.everything).map(\.format) == [.dataBar])
  }

  @Test func theNextLabelsRowsAreNotJoined() throws {
    let plain = try Zint.draw(
      "EANX", "501234567890", module: 3, options: ["--height=30", "--guarddescent=0"])
    let below = try Self.ean.draw()
    let sheet = Image.sheet(
      width: 420, height: 520, with: [(plain, 69, 40), (below, 60, 40 + plain.size.height + 18)])
    #expect(scan(sheet, Self.everything).map(\.text) == ["5012345678900", Self.ean.text + Self.tail])
  }

  @Test func rowsAreNotJoinedToBarsWithoutTheLinkageFlag() throws {
    let unlinked = try Zint.draw("DBAR_OMN", "0501234567890", module: 3)
    let composite = try Self.dataBar.draw()
    // Three rows of two modules and the separator stay in view above a label that is stuck on.
    let sheet = Image.sheet(width: 420, height: 320, with: [(composite, 60, 40), (unlinked, 72, 40 + 21)])
    #expect(scan(sheet, Self.everything).map(\.text) == ["0105012345678900"])
  }

  @Test func oneScanServesClientsWithAndWithoutComposites() throws {
    let filters = [BarcodeFilter(formats: [.gs1Composite]), BarcodeFilter(formats: [.ean13])]
    let picture = try Self.ean.draw().padded()
    let found = picture.withView { Scanner().scanPicture($0, for: BarcodeFilter(covering: filters)) }
    let texts = filters.map {
      $0.apply(to: found, width: picture.size.width, height: picture.size.height).map(\.text)
    }
    #expect(texts == [[Self.ean.text + Self.tail], ["4001234567891"]])
  }
}
