import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// The linear formats that are read only when they are named.
@Suite struct NamedFormatTests {
  @Test(arguments: [
    (BarcodeFormat.msi, "MSI_PLESSEY", "0123456789"), (.industrial2of5, "C25IND", "0123456789"),
    (.telepen, "TELEPEN", "Lib141629"),
  ]) func eachIsReadEitherWayUpAndOnlyWhenNamed(format: BarcodeFormat, symbology: String, text: String) throws
  {
    let label = try Bars(symbology, text).label()
    for degrees: Float in [4, 184] {
      let picture = Shot(degrees: degrees).take(label)
      #expect(scan(picture).isEmpty)
      let found = scan(picture, Set(BarcodeFormat.allCases))
      #expect(found.map(\.text) == [text] && found.first?.format == format)
    }
  }

  @Test func telepenHasEveryASCIICharacter() throws {
    let ascii = (1...127).map { String(Unicode.Scalar(UInt8($0))) }
    for start in stride(from: 0, to: ascii.count, by: 16) {
      let text = ascii.dropFirst(start).prefix(16).joined()
      #expect(try Bars("TELEPEN", text).spelledValues.filter { $0.format == .telepen }.map(\.text) == [text])
    }
  }

  @Test(arguments: [(BarcodeFormat.msi, "MSI_PLESSEY"), (.industrial2of5, "C25IND")])
  func noPartOfAnUncheckedOneIsReported(format: BarcodeFormat, symbology: String) throws {
    let bars = try Bars(symbology, "6224585952")
    // With fewer than three bars beyond the cover, the picture shows a whole shorter symbol.
    for end in stride(from: 9, to: bars.modules - 16, by: 3) {
      let picture = Shot().take(bars.covered(end..<end + 8).label())
      #expect(scan(picture, [format]).allSatisfy { $0.text == "6224585952" }, "covered from \(end)")
    }
  }

  @Test func aCode39IsACode32OnlyWhenThatIsNamedAndItsCheckDigitHolds() throws {
    let medicine = try Shot().take(Bars("CODE32", "01701103").label())
    #expect(scan(medicine).map(\.format) == [.code39])
    #expect(scan(medicine, [.code32, .code39]).map(\.text) == ["A017011038"])
    let other = try Shot().take(Bars("CODE39", "0J74BH").label())
    #expect(scan(other, [.code32, .code39]).map(\.format) == [.code39])
    #expect(scan(other, [.code32]).isEmpty)
  }
}
