import BarcodeModel

struct Codabar: LinearSymbology {
  private static let text: [UInt8] = Array("0123456789-$:/.+".utf8)
  private static let characters: Alphabet = Alphabet(
    """
    1111122 1111221 1112112 2211111 1121121 2111121 1211112 1211211 1221111 2112111
    1112211 1122111 2111212 2121112 2121211 1121212 1122121 1212112 1112122 1112221
    """, hasGap: true)
  /// A to D, which start and stop the symbol and are not reported.
  private static let ends: Range<Int> = 16..<20
  /// Stray bars spell a shorter symbol too easily.
  private static let fewestCharacters: Int = 2

  let formats: FormatSet = FormatSet(only: .codabar)
  let hasTwoWidths: Bool = true
  /// One spoilt bar can turn a digit into a stop character, which only the margin then gives away.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (3, 3))

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.characters, among: Self.ends) != nil else { return false }
    var count = 0
    while cursor.skipGap(), let value = cursor.take(Self.characters) {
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
    return Barcode(linear: .codabar, bytes: data.map { Self.text[$0] })
  }
}
