/// One stretch of a GS1 value, with the rule that it must meet.
struct ValuePart {
  enum Rule: Equatable {
    case digits
    /// Digits that end with a check digit.
    case checked
    /// GS1's 82 characters.
    case text
    /// Only these characters.
    case oneOf(String)
    /// Text that ends with two check characters.
    case modelNumber
    /// YYMMDD or YYYYMMDD.
    case date
    /// YYMMDD, where day 00 is the month's last.
    case dateOrMonth
  }

  /// The 82 characters, in the order that gives each its value in a check.
  private static let characters: Scalars = Scalars(
    "!\"%&'()*+,-./0123456789:;<=>?ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz")
  private static let checkCharacters: Scalars = Scalars("23456789ABCDEFGHJKLMNPQRSTUVWXYZ")
  private static let primes: [Int] = (2...83).filter { number in (2..<number).allSatisfy { number % $0 != 0 }
  }
  private static let digitsAndCapitals: String = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

  static let country: ValuePart = ValuePart(.oneOf(digitsAndCapitals), 2...2)
  /// A company prefix and a reference, in GS1's 39 characters.
  static let partNumber: ValuePart = ValuePart(.oneOf(digitsAndCapitals + "#-/"), 5...30)
  /// Base64 as in URLs, with its padding.
  static let signature: ValuePart = ValuePart(
    .oneOf(digitsAndCapitals + "abcdefghijklmnopqrstuvwxyz-_="), 1...90)
  static let date: ValuePart = ValuePart(.date, 6...6)
  static let longDate: ValuePart = ValuePart(.date, 8...8)
  static let dateOrMonth: ValuePart = ValuePart(.dateOrMonth, 6...6)
  static func digits(_ count: Int) -> ValuePart { ValuePart(.digits, count...count) }
  static func digits(upTo most: Int) -> ValuePart { ValuePart(.digits, 1...most) }
  static func checked(_ count: Int) -> ValuePart { ValuePart(.checked, count...count) }
  static func text(_ most: Int) -> ValuePart { ValuePart(.text, 1...most) }
  static func character(of allowed: String) -> ValuePart { ValuePart(.oneOf(allowed), 1...1) }

  private let rule: Rule
  let lengths: ClosedRange<Int>
  /// Whether the value may end before this part.
  private(set) var isOptional: Bool = false

  init(_ rule: Rule, _ lengths: ClosedRange<Int>) { (self.rule, self.lengths) = (rule, lengths) }

  var optional: ValuePart {
    var copy = self
    copy.isOptional = true
    return copy
  }

  func accepts(_ text: Scalars, currentYear: Int) -> Bool {
    guard lengths.contains(text.count) else { return false }
    return switch rule {
    case .digits: text.isDigits
    case .checked: text.hasCheckDigit
    case .text: Self.isText(text)
    case .oneOf(let allowed): text.allSatisfy(allowed.unicodeScalars.contains)
    case .modelNumber: Self.hasCheckCharacters(text)
    case .date, .dateOrMonth: date(text, currentYear: currentYear) != nil
    }
  }

  /// Nil if this part is not a date, or there is no such day.
  func date(_ text: Scalars, currentYear: Int) -> BarcodeContent.Day? {
    guard rule == .date || rule == .dateOrMonth else { return nil }
    guard let parts = text.numbers(widths: [2, 2, 2]) else { return BarcodeContent.Day(iso: text) }
    // The century is the one that puts the year from 49 years ago to 50 years ahead.
    let earliest = min(max(currentYear, 50), 9999) - 49
    let year = earliest + (parts[0] + 100 - earliest % 100) % 100
    let isWholeMonth = parts[2] == 0 && rule == .dateOrMonth
    let day = isWholeMonth ? BarcodeContent.Day.length(ofMonth: parts[1], in: year) : parts[2]
    return BarcodeContent.Day(year: year, month: parts[1], day: day)
  }

  static func isText(_ text: Scalars) -> Bool { text.allSatisfy(characters.contains) }

  private static func hasCheckCharacters(_ text: Scalars) -> Bool {
    let values = text.dropLast(2).compactMap(characters.firstIndex)
    let sum = zip(values.reversed(), primes).reduce(0) { $0 + $1.0 * $1.1 } % 1021
    return values.count == text.count - 2
      && text.suffix(2) == [checkCharacters[sum / 32], checkCharacters[sum % 32]]
  }
}
