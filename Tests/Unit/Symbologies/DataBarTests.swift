import BarcodeModel
import Symbologies
import TestSupport
import Testing

/// One symbol at a time.
struct DataBarTests {
  static let scans = [
    DataBarScan(), DataBarScan(spacing: 4, module: 700, spread: 0.7, isTurned: true, junk: 7),
    DataBarScan(module: 0.01, spread: -0.7, jitter: 0.08, lean: 0.2, junk: 12),
  ]
  static let gtinForms = ["DBAR_OMN", "DBAR_STK", "DBAR_OMNSTK", "DBAR_LTD"]

  @Test(arguments: gtinForms)
  func everyFormOfGTINIsRead(symbology: String) throws {
    var random = SeededGenerator(seed: 1)
    for (index, print) in try DataBarPrint.gtins(symbology, count: 600, using: &random).enumerated() {
      let symbols = Self.scans[index % 3].read([print], using: &random)
      #expect(symbols.map(\.payload.bytes) == [print.bytes])
      #expect(symbols.allSatisfy { $0.payload.isGS1 && !$0.isLinked && $0.rivals == 0 })
      #expect(symbols.first?.payload.format == (symbology == "DBAR_LTD" ? .dataBarLimited : .dataBar))
    }
  }

  @Test(arguments: [1, 2, 3, 4, 5, 6, 8, 11])
  func everyMethodOfExpandedIsRead(columns: Int) throws {
    var random = SeededGenerator(seed: UInt64(columns))
    let texts = (0..<150).map { _ in random.expandedText() } + ["[01]04001234567891[10]AB(12)CD"]
    for (index, print) in try DataBarPrint.expanded(texts, columns: columns).enumerated() {
      var scan = Self.scans[index % 3]
      scan.spacing = 11
      let symbols = scan.read([print], using: &random)
      #expect(symbols.map(\.payload.bytes) == [print.bytes], "\(texts[index])")
      #expect(symbols.allSatisfy { $0.rows == (print.rows.count + 3) / 4 && !$0.isLinked })
    }
  }

  @Test(arguments: ["DBAR_OMN_CC", "DBAR_LTD_CC", "DBAR_EXP_CC"])
  func theLinearPartOfACompositeHasItsOwnValue(symbology: String) throws {
    var random = SeededGenerator(seed: 2)
    let primary = symbology == "DBAR_EXP_CC" ? "[01]04001234567891" : "0400123456789"
    let rows = try zintRows(symbology, [Array("[10]LOT42".utf8)], ["--primary=\(primary)"])
    let print = DataBarPrint(rows: rows, rowHeights: rows.dropLast().map { _ in 2 } + [13], bytes: [])
    let symbols = DataBarScan(spacing: 1).read([print], using: &random)
    #expect(symbols.map(\.payload.bytes) == [Array("0104001234567891".utf8)])
    #expect(symbols.map(\.isLinked) == [true])
  }

  @Test(arguments: [false, true])
  func aSymbolSaysWhereItLiesAndHowWellItWasSeen(isTurned: Bool) throws {
    var random = SeededGenerator(seed: 3)
    let print = try DataBarPrint.gtins("DBAR_STK", numbers: [400_123_456_789])[0]
    let symbol = try #require(
      DataBarScan(spacing: 1, module: 1, isTurned: isTurned).read([print], using: &random).first)
    #expect(symbol.support == 5 && symbol.rivals == 0 && symbol.rows == 2)
    #expect(abs(symbol.start - (isTurned ? 62 : 12)) <= 1 && abs(symbol.end - (isTurned ? 12 : 62)) <= 1)
    #expect([symbol.top, symbol.bottom] == (isTurned ? [-12, 0] : [0, 12]))
  }

  @Test func aSeparatorThatLooksLikeAFinderHidesNoRow() throws {
    var random = SeededGenerator(seed: 4)
    let print = try DataBarPrint.gtins("DBAR_STK", numbers: [8_773_486_867_641])[0]
    #expect(DataBarScan(spacing: 1).read([print], using: &random).map(\.payload.bytes) == [print.bytes])
  }

  @Test func aMinorityOfLinesIsCountedAsRivals() throws {
    var random = SeededGenerator(seed: 4)
    let prints = try DataBarPrint.gtins("DBAR_OMN", count: 2, using: &random)
    var print = prints[0]
    print.rows = [print.rows[0], prints[1].rows[0], print.rows[0]]
    print.rowHeights = [6, 2, 5]
    let symbols = DataBarScan(spacing: 1).read([print], using: &random)
    #expect(symbols.map(\.payload.bytes) == [print.bytes])
    #expect(symbols.map(\.support) == [11] && symbols.map(\.rivals) == [2])
  }

  @Test func misplacedEdgesGiveTheTruthOrNothing() throws {
    var random = SeededGenerator(seed: 5)
    var prints = try Self.gtinForms.flatMap { try DataBarPrint.gtins($0, count: 100, using: &random) }
    prints += try DataBarPrint.expanded((0..<100).map { _ in random.expandedText() }, columns: 2)
    var reads = 0
    for (index, print) in prints.enumerated() {
      let scan = DataBarScan(spread: 0.5 * random.signedUnit(), jitter: 0.15 + 0.05 * Float(index % 8))
      let symbols = scan.read([print], using: &random)
      #expect(symbols.allSatisfy { $0.payload.bytes == print.bytes })
      reads += symbols.count
    }
    #expect(reads > prints.count / 8 && reads < prints.count)
  }

  @Test(arguments: [2, 3, 11])
  func aCutExpandedSymbolGivesNothing(columns: Int) throws {
    var random = SeededGenerator(seed: 6)
    for print in try DataBarPrint.expanded((0..<60).map { _ in random.expandedText() }, columns: columns) {
      var cuts = stride(from: 51, to: print.width - 8, by: 49).flatMap {
        [print.erasing(columns: $0..<1000), print.erasing(columns: 0..<$0)]
      }
      cuts += stride(from: 0, to: print.rows.count, by: 4).map { print.erasing(rows: $0..<$0 + 1) }
      for cut in cuts { #expect(DataBarScan(spacing: 17).read([cut], using: &random) == []) }
    }
  }

  @Test func randomWidthsGiveNothing() {
    var random = SeededGenerator(seed: 7)
    let odd: [Float] = [0, -1, .nan, .infinity, .greatestFiniteMagnitude, .leastNonzeroMagnitude]
    var segments = 0
    for _ in 0..<1000 {
      // Whole modules, mostly narrow as in a real symbol, and the same on every line as in real bars.
      var widths = (0..<300).map { _ in Float(1 + min(8, random.next().trailingZeroBitCount)) }
      widths[Int(random.next() % 300)] = odd[Int(random.next() % 6)]
      var assembler = DataBarAssembler()
      for height: Float in [0, 4, .nan] {
        segments += widths.withUnsafeBufferPointer { assembler.add(line: $0, height: height) }
      }
      #expect(assembler.symbols() == [])
    }
    #expect(segments > 0)
  }
}
