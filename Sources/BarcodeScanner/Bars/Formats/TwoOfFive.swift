import BarcodeModel

/// Each digit has five elements, of which two are wide.
private let twoOfFive: [String] = [
  "11221", "21112", "12112", "22111", "11212", "21211", "12211", "11122", "21121", "12121",
]

/// Interleaved 2 of 5, in which the bars of a character hold one digit and its spaces the next.
struct ITF: LinearGrammar {
  private static let pairs: Alphabet = Alphabet(
    twoOfFive.flatMap { bars in twoOfFive.map { spaces in String(zip(bars, spaces).flatMap { [$0, $1] }) } }
      .joined(separator: " "))
  private static let start: Alphabet = Alphabet("1111")
  /// The stop pattern, and its rival with a narrow first bar: a start pattern that is read backwards.
  private static let stop: Alphabet = Alphabet("211 111")
  private static let fewestPairs: Int = 2

  let formats: FormatSet = FormatSet(only: .itf)
  let hasTwoWidths: Bool = true
  /// Its start and stop patterns also occur within the data.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (4.3, 4.3), canBeTruncated: true)

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) != nil, let count = cursor.take(Self.pairs, until: Self.stop) else {
      return false
    }
    return count >= Self.fewestPairs
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard values.last == 0 else { throw Miss(.payload) }
    return Barcode(linear: .itf, digits: values.dropFirst().dropLast().flatMap { [$0 / 10, $0 % 10] })
  }
}

/// The form in which only the bars hold digits, and every space is narrow.
struct Industrial2of5: LinearGrammar {
  private static let digits: Alphabet = Alphabet(
    twoOfFive.map { bars in String(bars.flatMap { [$0, "1"] }) }.joined(separator: " "))
  /// Each with its rival, which is the other read backwards.
  private static let start: Alphabet = Alphabet("212111 211121")
  private static let stop: Alphabet = Alphabet("21112 11212")
  private static let fewestDigits: Int = 4

  let formats: FormatSet = FormatSet(only: .industrial2of5)
  let hasTwoWidths: Bool = true
  /// The stop pattern also begins a 5, and the start pattern can end a 6.
  let safeguards: Safeguards = Safeguards(check: .none, quietZone: (4.3, 4.3), canBeTruncated: true)

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) == 0, let count = cursor.take(Self.digits, until: Self.stop) else {
      return false
    }
    return count >= Self.fewestDigits
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard values.first == 0, values.last == 0 else { throw Miss(.payload) }
    return Barcode(linear: .industrial2of5, digits: Array(values.dropFirst().dropLast()))
  }
}
