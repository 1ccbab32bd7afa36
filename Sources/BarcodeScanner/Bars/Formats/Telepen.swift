import BarcodeModel

/// ASCII with even parity, 16 modules to a byte. Its numeric mode has the same bars, and is reported as ASCII.
struct Telepen: LinearGrammar {
  private static let characterModules: Float = 16
  private static let start: Alphabet = Alphabet("111111111133")
  private static let stop: Alphabet = Alphabet("33111111111")
  /// Characters have 8 to 16 elements, and there is an alphabet for each count.
  private static let characters: [Alphabet] = Dictionary(grouping: 0..<128) { widths(of: $0).count }
    .sorted { $0.key < $1.key }.map { Alphabet(widths: $0.value.map(widths), meanings: $0.value) }
  private static let checkModulus: Int = 127

  let formats: FormatSet = FormatSet(only: .telepen)
  let safeguards: Safeguards = Safeguards(check: .strong, quietZone: (3, 3))

  /// From the lowest bit up, zeros go in pairs. A pair takes one wide bar if at most one 1 lies between, and
  /// otherwise two wide spaces, which also stand for the 1 next to each.
  private static func widths(of character: Int) -> [Float] {
    let byte = character | (character.nonzeroBitCount % 2) << 7
    var widths: [Float] = []
    var bit = 0
    while bit < 8 {
      if byte >> bit & 1 == 1 {
        widths += [1, 1]
        bit += 1
        continue
      }
      let ones = (~(byte >> (bit + 1))).trailingZeroBitCount
      switch ones {
      case 0: widths += [3, 1]
      case 1: widths += [3, 3]
      default: widths += [1, 3] + repeatElement(1, count: 2 * (ones - 2)) + [1, 3]
      }
      bit += ones + 2
    }
    return widths
  }

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) != nil else { return false }
    var count = 0
    while !cursor.isMargin(after: Self.stop) {
      func excess(_ alphabet: Alphabet) -> Float {
        abs((0..<alphabet.elements).reduce(0) { $0 + cursor.width(ahead: $1) } - Self.characterModules)
      }
      guard let alphabet = Self.characters.min(by: { excess($0) < excess($1) }), cursor.take(alphabet) != nil
      else { return false }
      count += 1
    }
    return count >= 2 && cursor.take(Self.stop) != nil
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let checked = values.dropFirst().dropLast()
    guard checked.reduce(0, +).isMultiple(of: Self.checkModulus) else { throw Miss(.checkCharacter) }
    return Barcode(linear: .telepen, bytes: checked.dropLast().map { UInt8($0) })
  }
}
