import Pixels
import TestSupport
import Testing

@testable import BarcodeScanner

/// Random payloads in numbers: small versions of the benchmarks `clean.py` and `shopfloor.py`.
@Suite struct BulkTests {
  private static let symbologies = ["EANX", "UPCA", "UPCE", "C25INTER", "CODE39", "CODE128", "CODABAR"]

  /// What zint is given, and what that reads as.
  private static func payload(_ symbology: String, _ random: inout SeededGenerator) -> (String, String) {
    let text: String
    switch symbology {
    case "EANX": text = checked(random.digits(Bool.random(using: &random) ? 12 : 7))
    case "UPCA": text = checked(random.digits(11))
    case "UPCE":
      let body = "0" + random.digits(5)
      let last = String(Int.random(in: 5...9, using: &random))
      text = body + last + checked(body + "0000" + last).suffix(1)
    default: text = random.digits(10)
    }
    if symbology == "CODABAR" { return ("A\(text)B", text) }
    return (["EANX", "UPCA", "UPCE"].contains(symbology) ? String(text.dropLast()) : text, text)
  }

  private static func symbols(_ symbology: String, count: Int, _ random: inout SeededGenerator) throws
    -> [(bars: Bars, text: String)]
  {
    let payloads = (0..<count).map { _ in payload(symbology, &random) }
    return Array(zip(try Bars.all(symbology, payloads.map(\.0)), payloads.map(\.1)))
  }

  @Test(arguments: symbologies) func everyFlawlessSymbolReadsAloneAndRightly(symbology: String) throws {
    var random = SeededGenerator(seed: 51)
    for (bars, text) in try Self.symbols(symbology, count: 60, &random) {
      #expect(scan(bars.raster(module: .random(in: 2...4, using: &random))).map(\.text) == [text])
    }
  }

  @Test(arguments: symbologies) func wrinklesInTheRibbonGiveNoOtherValue(symbology: String) throws {
    var random = SeededGenerator(seed: 52)
    var read = 0
    for (bars, text) in try Self.symbols(symbology, count: 8, &random) {
      var label = bars.label()
      let slant = Float.random(in: -0.3...0.3, using: &random)
      for _ in 0..<3 {
        let top = Int.random(in: 0..<label.size.width, using: &random)
        label.wipeStreak(from: top, slant: slant, width: .random(in: 3...10, using: &random))
      }
      let found = scan(Shot(module: 2.5, seed: random.next()).take(label)).map(\.text)
      #expect(found.allSatisfy { $0 == text }, "\(text)")
      read += found.count
    }
    #expect(read > 0)
  }

  @Test func aShakingHandThatDoublesAnEANGivesNoOtherValue() throws {
    var random = SeededGenerator(seed: 53)
    var read = 0
    for (bars, text) in try Self.symbols("EANX", count: 40, &random) {
      let doubled = bars.doubled(
        by: .random(in: 5...45, using: &random), percent: .random(in: 30...50, using: &random))
      let found = scan(Shot(seed: random.next()).take(doubled.label(height: 20))).map(\.text)
      #expect(found.allSatisfy { $0 == text }, "\(text)")
      read += found.count
    }
    // The range must span the limit of reading, where wrong values arise.
    #expect((5...35).contains(read))
  }
}

extension Image {
  /// Whitens a streak that starts at column `top`, and moves `slant` columns with each row.
  fileprivate mutating func wipeStreak(from top: Int, slant: Float, width: Int) {
    withMutableView { view in
      for y in 0..<view.height {
        let left = top + Int(slant * Float(y))
        let columns = (left..<left + width).clamped(to: 0..<view.width)
        if !columns.isEmpty { view.cropped(x: columns, y: y..<y + 1).fill(255) }
      }
    }
  }
}
