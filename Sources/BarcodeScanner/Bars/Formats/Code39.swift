import BarcodeModel

struct Code39: LinearGrammar {
  /// What the values stand for, in Code 93 too.
  static let text: [UInt8] = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-. $/+%".utf8)

  private static let characters: Alphabet = Alphabet(
    """
    111221211 211211112 112211112 212211111 111221112 211221111 112221111 111211212 211211211 112211211
    211112112 112112112 212112111 111122112 211122111 112122111 111112212 211112211 112112211 111122211
    211111122 112111122 212111121 111121122 211121121 112121121 111111222 211111221 112111221 111121221
    221111112 122111112 222111111 121121112 221121111 122121111 121111212 221111211 122111211 121212111
    121211121 121112121 111212121 121121211
    """, hasGap: true)
  /// It starts and stops the symbol.
  private static let asterisk: Int = 43

  let formats: FormatSet = FormatSet(only: .code39)
  let hasTwoWidths: Bool = true
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (1.5, 1.5))

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.characters, among: Self.asterisk..<Self.asterisk + 1) != nil else { return false }
    var count = 0
    while cursor.skipGap(), let value = cursor.take(Self.characters) {
      if value == Self.asterisk { return count > 0 }
      count += 1
    }
    return false
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let data = values.dropFirst().dropLast()
    guard values.last == Self.asterisk, !data.contains(Self.asterisk) else { throw Miss(.payload) }
    return Barcode(linear: .code39, bytes: data.map { Self.text[$0] })
  }
}
