import BarcodeModel

/// Interleaved 2 of 5, in which the bars of a character hold one digit and its spaces the next.
struct ITF: LinearSymbology {
  private static let digits: [String] = [
    "11221", "21112", "12112", "22111", "11212", "21211", "12211", "11122", "21121", "12121",
  ]
  private static let pairs: Alphabet = Alphabet(
    digits.flatMap { bars in digits.map { spaces in String(zip(bars, spaces).flatMap { [$0, $1] }) } }
      .joined(separator: " "))
  private static let start: Alphabet = Alphabet("1111")
  /// The stop pattern, and its rival with a narrow first bar: a start pattern that is read backwards.
  private static let stop: Alphabet = Alphabet("211 111")
  /// No space inside the symbol is wider than this many modules.
  private static let widestSpace: Float = 3.9
  private static let fewestPairs: Int = 2

  let formats: FormatSet = FormatSet(only: .itf)
  let hasTwoWidths: Bool = true
  /// Its start and stop patterns also occur within the data.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (4.3, 4.3), isFragile: true)

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) != nil else { return false }
    var count = 0
    while cursor.width(ahead: Self.stop.elements) < Self.widestSpace {
      guard cursor.take(Self.pairs) != nil else { return false }
      count += 1
    }
    return count >= Self.fewestPairs && cursor.take(Self.stop) == 0
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard values.last == 0 else { throw Miss(.payload) }
    return Barcode(linear: .itf, digits: values.dropFirst().dropLast().flatMap { [$0 / 10, $0 % 10] })
  }
}
