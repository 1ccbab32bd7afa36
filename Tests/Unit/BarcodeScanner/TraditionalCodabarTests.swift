import TestSupport
import Testing

@testable import BarcodeScanner

/// zint prints only the rationalized Codabar, so these tests draw the traditional one themselves.
@Suite struct TraditionalCodabarTests {
  private static let characters = Array("0123456789-$:/.+ABCD")
  /// In ten-thousandths of an inch.
  private static let narrowBar: Float = 65
  private static let characterLength: Float = 825

  private func widths(of character: Character) throws -> [Float] {
    Codabar.traditionalWidths[try #require(Self.characters.firstIndex(of: character))]
  }

  /// A narrow bar is one module.
  private func bars(_ text: String, gap: Float) throws -> Bars {
    let elements = try text.flatMap { try widths(of: $0) + [gap] }.dropLast()
    let line = elements.enumerated().flatMap { index, width in
      let pixels = Int((width / Self.narrowBar * Float(Shot.fine)).rounded())
      return repeatElement(UInt8(index.isMultiple(of: 2) ? 0 : 255), count: pixels)
    }
    return Bars(line: line)
  }

  @Test func everyCharacterIsEquallyLong() {
    for widths in Codabar.traditionalWidths { #expect(abs(widths.reduce(0, +) - Self.characterLength) <= 1) }
  }

  @Test(arguments: ["A0123456789-$:/.+B", "C12D"]) func theWideElementsAreThoseOfZint(text: String) throws {
    let rationalized = try Bars("CODABAR", text).line
    let edges = [0] + rationalized.indices.dropFirst().filter { rationalized[$0] != rationalized[$0 - 1] }
    let runs = zip(edges, edges.dropFirst() + [rationalized.count]).map { $1 - $0 }
    let traditional = try text.flatMap { try widths(of: $0) + [Self.narrowBar] }.dropLast()
    #expect(traditional.map { $0 > 2 * Self.narrowBar } == runs.map { $0 > Shot.fine })
  }

  @Test(arguments: ["A0123456789-$:/.+B", "C31234000567890D"], [Float(65), 160])
  func aLibraryCardIsReadOnce(text: String, gap: Float) throws {
    let label = try bars(text, gap: gap).label()
    for degrees: Float in [0, 183] {
      let found = scan(Shot(module: 2.5, degrees: degrees).take(label))
      #expect(found.map(\.text) == [String(text.dropFirst().dropLast())])
    }
  }
}
