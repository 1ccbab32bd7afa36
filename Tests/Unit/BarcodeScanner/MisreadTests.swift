import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// Each kind of picture that can make a linear symbol pass for another.
@Suite struct MisreadTests {
  @Test(arguments: [-7, -5, 5, 7]) func spreadOrStarvedInkGivesTheTrueValue(tenths: Int) throws {
    var random = SeededGenerator(seed: 31)
    for (symbology, count) in [("EANX", 12), ("UPCA", 11), ("EANX", 7)] {
      for _ in 0..<4 {
        // These four digits differ from one another only in the width of their bars.
        let text = checked(
          (0..<count).map { _ in String("1728".randomElement(using: &random) ?? "1") }.joined())
        let label = try Bars(symbology, String(text.dropLast())).spread(by: tenths).label()
        #expect(scan(Shot(module: 4, blur: 0.15).take(label)).map(\.text) == [text])
      }
    }
  }

  @Test(arguments: ["EANX", "CODE128", "CODE39"]) func swipesOfSeveralModulesAreUndoneAndNeverMisread(
    symbology: String
  ) throws {
    var random = SeededGenerator(seed: 36)
    var read = 0
    for smear in stride(from: Float(3), to: 4.5, by: 0.2) {
      let text = symbology == "EANX" ? checked(random.digits(12)) : random.digits(8)
      let shot = Shot(module: 2.5, blur: 0.3, smear: smear, seed: random.next())
      let found = scan(shot.take(try Bars(symbology, text).label())).map(\.text)
      #expect(found.allSatisfy { $0 == text }, "smear \(smear)")
      read += found.count
    }
    // Undoing ordinary blur reads none or one of the EANs and of the Code 39s.
    #expect(read >= 3)
  }

  @Test func aFenceOfUnevenStripesGivesNothing() {
    var random = SeededGenerator(seed: 37)
    for _ in 0..<12 {
      let line = (0..<120).flatMap { stripe in
        repeatElement(
          UInt8(stripe.isMultiple(of: 2) ? 0 : 255), count: Int.random(in: 12...30, using: &random))
      }
      #expect(scan(Shot(module: 2.5, degrees: 1, blur: 0.4).take(Bars(line: line).label())).isEmpty)
    }
  }

  @Test func barsBlurredBeyondReadingGiveNothingOrTheTruth() throws {
    var random = SeededGenerator(seed: 8)
    var unread = 0
    let blurs = Array(stride(from: Float(0.6), through: 1.5, by: 0.025))
    for blur in blurs {
      let text = checked(random.digits(12))
      let found = scan(
        Shot(module: 2.5, blur: blur, seed: random.next()).take(try Bars("EANX", text).label()))
      #expect(found.allSatisfy { $0.text == text }, "blur \(blur)")
      if found.isEmpty { unread += 1 }
    }
    // The range must span the limit of reading, where wrong values arise.
    #expect(unread >= 5 && blurs.count - unread >= 5)
  }

  @Test(arguments: ["C25INTER", "CODE39", "EANX"]) func stackedNeighboursAreBothReadAndNeverSpliced(
    symbology: String
  ) throws {
    var random = SeededGenerator(seed: 32)
    for degrees: Float in [-9, -3, 2, 7] {
      let texts = (0..<2).map { _ in symbology == "EANX" ? checked(random.digits(12)) : random.digits(8) }
      let labels = try texts.map { try Bars(symbology, $0).label(height: 12) }
      let stack = Image.sheet(
        width: labels[0].size.width, height: 24 * Shot.fine,
        with: [(labels[0], 0, 0), (labels[1], 0, 12 * Shot.fine)])
      #expect(scan(Shot(degrees: degrees).take(stack)).map(\.text).sorted() == texts.sorted())
    }
  }

  @Test(arguments: [3, 6, 10]) func neighboursSideBySideAreBothRead(gap: Int) throws {
    var random = SeededGenerator(seed: 33)
    let texts = (0..<2).map { _ in checked(random.digits(12)) }
    var bars = try Bars("EANX", texts[0])
    bars.line += try repeatElement(255, count: gap * Shot.fine) + Bars("EANX", texts[1]).line
    let found = scan(Shot().take(bars.label()))
    #expect(found.map(\.text).sorted() == texts.sorted())
    #expect(found.allSatisfy { $0.addOn == nil })
  }

  @Test func barsThatAreHardToTraceAreStillOneSymbol() throws {
    // A double exposure, with a white scratch across one end.
    let bars = try Bars("EANX", "521327970009+45380").doubled(by: 10, percent: 50)
    var label = bars.label(height: 50)
    label.withMutableView { $0.cropped(x: 0..<200, y: 200..<300).fill(255) }
    #expect(scan(Shot(module: 4).take(label)).map(\.text) == ["5213279700099"])
  }

  /// Each pair "1x" begins with a wide bar, a narrow space and a narrow bar, as the stop pattern does.
  private static let stopLikeITF = "407192131413141386"

  @Test(arguments: [8, 12, 20]) func aStreakAcrossAnITFIsNoMargin(width: Int) throws {
    let bars = try Bars("C25INTER", Self.stopLikeITF)
    for pair in 3...6 {
      let start = 4 + 18 * pair + 5
      #expect(scan(Shot().take(bars.covered(start..<start + width).label())).isEmpty, "after pair \(pair)")
    }
  }

  @Test(arguments: [UInt8(120), 180]) func aFingerOverAnITFIsNoMargin(shade: UInt8) throws {
    let bars = try Bars("C25INTER", Self.stopLikeITF)
    for pair in 3...6 {
      #expect(scan(Shot().take(bars.covered(4 + 18 * pair + 6..<bars.modules, by: shade).label())).isEmpty)
    }
  }

  /// The finger's edge slants across a wide bar, and for a few lines leaves of it the narrow bar of a stop.
  @Test func aFingerThatNarrowsABarOnSomeLinesMakesNoStopPattern() throws {
    let bars = try Bars("C25INTER", "96849157329548")
    let stop = 4 + 18 * 4
    for slant in [3, 4, 5, 6] {
      var label = bars.label(height: 40)
      label.withMutableView { view in
        for y in 0..<view.height {
          let edge = (stop + 6) * Shot.fine - y * slant / 40
          view.cropped(x: edge..<view.width, y: y..<y + 1).fill(255)
        }
      }
      #expect(scan(Shot(module: 3).take(label)).isEmpty, "slant \(slant)")
    }
  }

  @Test func anITFWithADeadDotInItsStopPatternIsNotReadBackwards() throws {
    var random = SeededGenerator(seed: 34)
    for _ in 0..<8 {
      let text = random.digits(14)
      let bars = try Bars("C25INTER", text)
      for dots in [1..<2, 0..<2, 1..<3] {
        let stop = bars.modules - 5
        let found = scan(Shot().take(bars.covered(stop + dots.lowerBound..<stop + dots.upperBound).label()))
        #expect(found.allSatisfy { $0.text == text })
      }
    }
  }

  @Test(arguments: ["74081", "85332", "80252"]) func anAddOnIsNoCodabar(addOn: String) throws {
    let whole = try Bars("EANX", "690748484531+\(addOn)")
    for module: Float in [2, 3] {
      for blur: Float in [0, 0.25, 0.4] {
        let shot = Shot(module: module, degrees: 180, blur: blur)
        #expect(scan(shot.take(whole.label())).map(\.addOn) == [addOn])
        #expect(scan(shot.take(whole.covered(0..<95).label())).isEmpty)
      }
    }
  }

  @Test func fiveAddOnDigitsThatAreCutShortAreNotTwo() throws {
    // The first two digits of each have the parity that two digits alone would have.
    for addOn in ["02000", "02030", "06050", "10090", "14000"] {
      let whole = try Bars("EANX", "978123456789+\(addOn)")
      #expect(scan(Shot().take(whole.label())).map(\.addOn) == [addOn])
      for covered in [
        whole.covered(whole.modules - 27..<whole.modules - 19),
        whole.covered(whole.modules - 26..<whole.modules, by: 150),
      ] {
        #expect(scan(Shot().take(covered.label())).map(\.addOn) == [nil], "\(addOn)")
      }
    }
  }

  @Test(arguments: ["EANX", "C25INTER", "CODE39"]) func oneCodeFadingIntoAnotherGivesNoThird(
    symbology: String
  ) throws {
    var random = SeededGenerator(seed: 35)
    for _ in 0..<3 {
      let texts = (0..<2).map { _ in symbology == "EANX" ? checked(random.digits(12)) : random.digits(8) }
      let lines = try texts.map { try Bars(symbology, $0) }
      for percent in [20, 42, 48, 50, 53, 80] {
        var blend = lines[0]
        blend.line = zip(lines[0].line, lines[1].line).map {
          UInt8((Int($0) * (100 - percent) + Int($1) * percent) / 100)
        }
        #expect(
          scan(Shot(noise: 5, seed: random.next()).take(blend.label())).allSatisfy { texts.contains($0.text) }
        )
      }
    }
  }

  @Test func halfOfAnEAN13IsNoUPCE() throws {
    var random = SeededGenerator(seed: 36)
    for _ in 0..<12 {
      // An EAN-13 whose left half is a valid UPC-E of number system 1, with a wide space after it.
      let short = "1" + random.digits(5) + "7"
      let check = GTIN.checkDigit(for: GTIN.expanding(upcE: Array((short + "0").utf8)).dropLast())
      guard check != UInt8(ascii: "0") else { continue }
      let text = checked(String(Unicode.Scalar(check)) + short.dropFirst() + "3" + random.digits(4))
      #expect(scan(Shot().take(try Bars("EANX", text).label())).map(\.text) == [text])
    }
  }

  @Test func anEAN13WithItsRightHalfCoveredIsNoUPCE() throws {
    // Its left half, its centre guard and the next bar are those of a UPC-E.
    let short = try #require(
      (100..<200).map { "1234\($0)" }.first {
        GTIN.checkDigit(for: GTIN.expanding(upcE: Array(($0 + "0").utf8)).dropLast()) != 48
      })
    let check = GTIN.checkDigit(for: GTIN.expanding(upcE: Array((short + "0").utf8)).dropLast())
    var symbol = try Zint.draw(
      "EANX", String(Unicode.Scalar(check)) + short.dropFirst() + "31234", module: Shot.fine)
    symbol.withMutableView { $0.cropped(x: 52 * Shot.fine..<$0.width, y: 0..<$0.height).fill(255) }
    #expect(scan(Shot().take(symbol)).isEmpty)
    #expect(
      scan(Shot().take(try Zint.draw("UPCE", short, module: Shot.fine))).map(\.text) == [
        short + String(Unicode.Scalar(check))
      ])
  }

  @Test func aLineThatLeavesAnEAN13ThroughItsTopGivesNoUPCE() throws {
    // Up to the first bar after the centre guard, these are the bars of the UPC-E 10063834.
    let label = try Bars("EANX", "400638323454").label(height: 50)
    let shot = Shot(module: 2, degrees: 0)
    try withPyramid(of: shot.take(label)) { pyramid in
      let request = ScanRequest(BarcodeFilter(), in: pyramid.size)
      let middle = Point(Float(pyramid.size.width), Float(pyramid.size.height)) / 2
      let topOfCentreGuard = middle - Point(0, 25 * shot.module)
      var texts: Set<String> = []
      for degrees in stride(from: Float(-16), through: -4, by: 1) {
        for depth in stride(from: Float(-4), through: 8, by: 0.5) {
          let along = Point(angle: degrees * .pi / 180) * shot.module
          let box = Quad(
            centre: topOfCentreGuard + Point(0, depth), across: along * 95, down: along.perpendicular * 12)
          let candidate = Candidate(
            kind: .linear, source: .texture, box: box, module: Point(repeating: shot.module), score: 1,
            formats: .linear)
          let yield = try? Workspace().make(
            .bars(.plain), on: Lead(candidate), in: pyramid, for: request)
          texts.formUnion(yield?.symbols.map(\.barcode.text) ?? [])
        }
      }
      #expect(texts == ["4006383234540"])
    }
  }

  @Test func aRowOfCodablockIsNoCode128() throws {
    let symbol = try Zint.draw(
      "CODABLOCKF", "Blood bag 00417, group AB, drawn on ward 4", module: Shot.fine, options: ["--rows=4"])
    for degrees: Float in [0, 8, 95] { #expect(scan(Shot(degrees: degrees).take(symbol)).isEmpty) }
    // Seen from aside, the rows are not square to the bars.
    for shear in ["0x3", "0x-4"] { #expect(scan(Shot().take(try symbol.altered("-shear", shear))).isEmpty) }
  }

  @Test func aCode128ThatOnlyStartsLikeCodablockIsRead() throws {
    // Start A, a change to set C, the pairs 12 and 34, the check character and the stop.
    let widths = "211412 113141 112232 131123 221132 2331112".compactMap(\.wholeNumberValue)
    let line = widths.enumerated().flatMap { index, width in
      repeatElement(UInt8(index.isMultiple(of: 2) ? 0 : 255), count: width * Shot.fine)
    }
    #expect(scan(Shot().take(Bars(line: line).label())).map(\.text) == ["1234"])
  }

  @Test(
    arguments: [
      ("DBAR_OMN_CC", "0400123456789", "0104001234567891"), ("EANX_CC", "590123412345", "5901234123457"),
    ], [1, 2])
  func aCompositeGivesItsLinearPartAlone(
    sample: (symbology: String, primary: String, text: String), mode: Int
  ) throws {
    let options = ["--primary=\(sample.primary)", "--mode=\(mode)"]
    let symbol = try Zint.draw(sample.symbology, "[10]LOT42[17]271231", module: Shot.fine, options: options)
    #expect(scan(Shot().take(symbol)).map(\.text) == [sample.text])
  }
}
