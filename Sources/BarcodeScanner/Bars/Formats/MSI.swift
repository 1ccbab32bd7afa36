import BarcodeModel

/// Each digit is four bits, and each bit a bar and a space of which one is wide.
///
/// Labels end in one check digit, two or none, by several rules, and the bars do not say which. So all digits
/// are reported, and none is checked.
struct MSI: LinearGrammar {
  private static let start: Alphabet = Alphabet("21")
  private static let digits: Alphabet = Alphabet(
    "12121212 12121221 12122112 12122121 12211212 12211221 12212112 12212121 21121212 21121221")
  /// The stop pattern, and its rival with a wide last bar, which would begin another digit.
  private static let stop: Alphabet = Alphabet("121 122")
  private static let fewestDigits: Int = 4

  let formats: FormatSet = FormatSet(only: .msi)
  let hasTwoWidths: Bool = true
  /// The stop pattern also begins most digits, and the start pattern ends half of them. So only margins of nearly the
  /// usual ten modules show that a symbol is whole.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (9.5, 9.5), canBeTruncated: true)

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) != nil, let count = cursor.take(Self.digits, until: Self.stop) else {
      return false
    }
    return count >= Self.fewestDigits
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard values.last == 0 else { throw Miss(.payload) }
    return Barcode(linear: .msi, digits: Array(values.dropFirst().dropLast()))
  }
}
