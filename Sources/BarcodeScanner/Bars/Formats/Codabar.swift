import BarcodeModel

struct Codabar: LinearGrammar {
  /// The two ways of printing the same patterns.
  enum Proportions {
    /// Narrow and wide elements.
    case rationalized
    /// The original, still common on library cards, whose many widths make every character equally long.
    case traditional
  }

  private static let text: [UInt8] = Array("0123456789-$:/.+ABCD".utf8)
  private static let rationalized: Alphabet = Alphabet(
    """
    1111122 1111221 1112112 2211111 1121121 2111121 1211112 1211211 1221111 2112111
    1112211 1122111 2111212 2121112 2121211 1121212 1122121 1212112 1112122 1112221
    """, hasGap: true)
  /// Narrow bar, narrow space, wide bar and wide space, where a character is 825 long. Those of the
  /// digits and of A to D are measured on a library card. The four with three wide bars follow from the length.
  private static let traditionalWidths: [[Float]] =
    Array(repeating: [65, 101, 181, 245], count: 12) + Array(repeating: [65, 101, 152, 0], count: 4)
    + Array(repeating: [65, 79, 197, 177], count: 4)
  private static let traditionalModule: Float = 85
  private static let traditional: Alphabet = Alphabet(
    widths: traditionalWidths.enumerated().map { value, widths in
      (0..<rationalized.elements).map { element in
        let isWide = rationalized.width(of: element, in: value, wide: 2) > 1
        return widths[element % 2 + (isWide ? 2 : 0)] / traditionalModule
      }
    }, hasGap: true)
  /// A to D, which start and stop the symbol and are not part of its text.
  private static let ends: Range<Int> = 16..<20
  /// Stray bars spell a shorter symbol too easily.
  private static let fewestCharacters: Int = 2

  let formats: FormatSet = FormatSet(only: .codabar)
  let hasTwoWidths: Bool
  /// One spoilt bar can turn a digit into a stop character, which only the margin then gives away.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (3, 3))

  private let characters: Alphabet

  init(_ proportions: Proportions) {
    hasTwoWidths = proportions == .rationalized
    characters = hasTwoWidths ? Self.rationalized : Self.traditional
  }

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(characters, among: Self.ends) != nil else { return false }
    var count = 0
    while cursor.skipGap(), let value = cursor.take(characters) {
      if Self.ends.contains(value) { return count >= Self.fewestCharacters }
      count += 1
    }
    return false
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let data = values.dropFirst().dropLast()
    guard Self.ends.contains(values[values.count - 1]), !data.contains(where: Self.ends.contains) else {
      throw Miss(.payload)
    }
    var barcode = Barcode(linear: .codabar, bytes: data.map { Self.text[$0] })
    let letters = [Self.text[values[0]], Self.text[values[values.count - 1]]]
    barcode.startStop = String(decoding: letters, as: UTF8.self)
    return barcode
  }
}
