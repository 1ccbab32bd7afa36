import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// A part of a flawless symbol can spell a shorter one. These list the payloads that allow it.
@Suite struct PartTests {
  /// With every format asked for, only the whole; and with only the part's format, nothing.
  private func expectOnlyWhole(_ bars: Bars, reads text: String, hiding part: BarcodeFormat) {
    let picture = bars.raster(module: 3)
    #expect(scan(picture).map(\.text) == [text])
    #expect(scan(picture, [part]).allSatisfy { $0.text == text }, "\(text)")
  }

  /// The digits on each side of the inner eight decide whether those have guards and margins.
  @Test func theMiddleOfAUPCAIsNoEAN8() throws {
    var random = SeededGenerator(seed: 41)
    let texts = (0..<100).map { sides in
      checked(random.digits(1) + "\(sides / 10)" + checked(random.digits(7)) + "\(sides % 10)")
    }
    let symbols = try Bars.all("UPCA", texts)
    #expect(symbols.contains { $0.spelledValues.contains { $0.format == .ean8 } })
    for (text, bars) in zip(texts, symbols) { expectOnlyWhole(bars, reads: text, hiding: .ean8) }
  }

  @Test func theMiddleOfABlurredUPCAIsNoEAN8() throws {
    var random = SeededGenerator(seed: 42)
    for blur in stride(from: Float(0.2), through: 0.9, by: 0.05) {
      let text = checked(random.digits(1) + "0" + checked(random.digits(7)) + "6")
      let picture = Shot(blur: blur, seed: random.next()).take(try Bars("UPCA", text).label())
      #expect(scan(picture, [.ean8]).isEmpty, "blur \(blur)")
    }
  }

  @Test func aUPCAThatCrossesTheViewIsNoEAN8InAnyFrame() throws {
    let label = try Bars("UPCA", "80250148536").raster(module: 3)
    let view = PixelSize(width: label.size.width, height: label.size.height)
    let belt = Image.sheet(width: 3 * view.width, height: view.height, with: [(label, view.width, 0)])
    for formats in [BarcodeFormat.standard, [.ean8]] {
      let scanner = Scanner()
      var texts: Set<String> = []
      for (number, left) in stride(from: view.width / 2, to: 3 * view.width / 2, by: 3).enumerated() {
        let result = belt.withView {
          scanner.scanFrame(
            $0.cropped(x: left..<left + view.width, y: 0..<view.height),
            timestamp: number * 33_000, for: BarcodeFilter(formats: formats))
        }
        texts.formUnion(result.barcodes.map(\.text))
      }
      #expect(texts == (formats.contains(.upcA) ? [checked("80250148536")] : []))
    }
  }

  /// Each first digit is the check digit of some UPC-E, and the digit after the centre gives its margin.
  @Test func theLeftHalfOfAnEAN13IsNoUPCE() throws {
    var random = SeededGenerator(seed: 43)
    var texts: [String] = []
    while texts.count < 90 {
      let half = random.digits(6)
      let first = GTIN.checkDigit(for: GTIN.expanding(upcE: Array("1\(half)0".utf8)).dropLast()) - 48
      guard first == texts.count / 10 + 1 else { continue }
      texts.append(checked("\(first)\(half)\(texts.count % 10)" + random.digits(4)))
    }
    for (text, bars) in zip(texts, try Bars.all("EANX", texts)) {
      expectOnlyWhole(bars, reads: text, hiding: .upcE)
    }
  }

  @Test func theFirstTwoOfFiveAddOnDigitsAreNoAddOn() throws {
    let addOns = (0..<100).map { "\($0 / 10)\($0 % 10)\($0 * 37 % 900 + 100)" }
    for (addOn, bars) in zip(addOns, try Bars.all("EANX", addOns.map { "978123456789+\($0)" })) {
      #expect(scan(bars.raster(module: 2)).map(\.addOn) == [addOn])
    }
  }

  /// Any pair may end like the start pattern or begin like the stop pattern.
  @Test func noPairOfAnITFEndsOrBeginsAnother() throws {
    let texts = (0..<100).map { "\($0 / 10)\($0 % 10)" }.map { "40\($0)719253\($0)86" }
    for (text, bars) in zip(texts, try Bars.all("C25INTER", texts)) {
      #expect(scan(bars.raster(module: 2)).map(\.text) == [text])
    }
  }

  /// Read backwards, P is the start and stop character, and a wide gap beside it is a margin.
  @Test(arguments: [1, 2, 3]) func whatLiesBetweenTwoPsIsNoCode39(gap: Int) throws {
    let text = "12PK7A5P34"
    let characters = try Bars("CODE39", text).line + repeatElement(255, count: Shot.fine)
    let pitch = characters.count / (text.count + 2)
    let line = stride(from: 0, to: characters.count, by: pitch).flatMap {
      characters[$0..<$0 + pitch] + repeatElement(255, count: (gap - 1) * Shot.fine)
    }
    #expect(scan(Bars(line: line).raster(module: 3)).map(\.text) == [text])
  }

  /// The parser itself picks the payloads, among many, in whose bars some format spells another value. Each of
  /// these kinds is known to have one, which is tried too.
  @Test(arguments: [
    ("EANX", "994777501714"), ("EANX", "929757144357"), ("C25INTER", "121827883038300897507284"),
    ("CODE128", "450382841398274349926237929706955759"), ("CODE128", "BJWDOXRBY.j8r27lAll."),
    ("CODE39", "3J$9WVT$+M/C3Y"), ("CODE93", "B5LNJN5GP8SBPX49GNF1"), ("DBAR_LTD", "0560218102273"),
  ])
  func whatTheParserFindsInsideASymbolIsNotReported(symbology: String, known: String) throws {
    var random = SeededGenerator(seed: 44)
    let shuffled = (0..<500).map { _ in known.prefix(1) + String(known.dropFirst().shuffled(using: &random)) }
    var parts = 0
    for bars in try Bars.all(symbology, [known] + shuffled.map { String($0) }) {
      for part in bars.spelledValues where part.bytes.count < known.count {
        parts += 1
        for formats in [BarcodeFormat.standard, [part.format]] {
          #expect(!scan(bars.raster(module: 3), formats).contains { $0.hasSameValue(as: part) })
        }
      }
    }
    #expect(parts > 0)
  }

  @Test(arguments: Sample.all) func noOtherFormatIsReadInASymbol(sample: Sample) throws {
    let picture = try sample.draw(module: 3).padded()
    // An EAN-13 may stand for a UPC-A.
    let others = BarcodeFormat.standard.subtracting([sample.format, sample.format == .upcA ? .ean13 : .upcA])
    #expect(scan(picture, others).isEmpty)
  }
}
