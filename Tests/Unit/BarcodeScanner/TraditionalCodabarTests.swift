import TestSupport
import Testing

@testable import BarcodeScanner

/// zint prints only the rationalized Codabar, so these tests draw the traditional one themselves.
@Suite struct TraditionalCodabarTests {
  /// As measured on a photo of a library card, and scaled so that a character is 825 long.
  private static let widths: [Character: [Float]] = [
    "0": [66, 99, 66, 99, 66, 247, 181], "1": [67, 101, 67, 92, 193, 235, 67],
    "2": [64, 97, 64, 242, 64, 80, 210],
    "3": [181, 244, 69, 99, 66, 95, 69], "5": [181, 99, 66, 99, 66, 247, 66],
    "6": [66, 247, 66, 99, 66, 99, 181],
    "7": [66, 247, 66, 99, 181, 95, 69], "A": [66, 66, 214, 181, 66, 165, 66],
    "B": [64, 161, 64, 194, 64, 77, 197],
  ]
  private static let narrowBar: Float = 65

  /// A narrow bar is one module.
  private func bars(_ text: String, gap: Float) throws -> Bars {
    let elements = try text.flatMap { try #require(Self.widths[$0]) + [gap] }.dropLast()
    let line = elements.enumerated().flatMap { index, width in
      let pixels = Int((width / Self.narrowBar * Float(Shot.fine)).rounded())
      return repeatElement(UInt8(index.isMultiple(of: 2) ? 0 : 255), count: pixels)
    }
    return Bars(line: line)
  }

  @Test(arguments: ["A0123567B", "B31235000567320A"], [Float(65), 160])
  func aLibraryCardIsReadOnce(text: String, gap: Float) throws {
    let label = try bars(text, gap: gap).label()
    for degrees: Float in [0, 183] {
      let found = scan(Shot(module: 2.5, degrees: degrees).take(label))
      #expect(found.map(\.text) == [String(text.dropFirst().dropLast())])
    }
  }
}
