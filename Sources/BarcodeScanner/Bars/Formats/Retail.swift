import BarcodeModel

/// What EAN, UPC and their add-ons share.
enum Retail {
  private static let setA: String = "3211 2221 2122 1411 1132 1231 1114 1312 1213 3112"
  private static let setB: String = "1123 1222 2212 1141 2311 1321 4111 2131 3121 2113"

  /// Number set A, then number set B.
  static let leftDigits: Alphabet = Alphabet("\(setA) \(setB)", startsWithBar: false)
  static let rightDigits: Alphabet = Alphabet(setA)
  static let outerGuard: Alphabet = Alphabet("111")
  static let centreGuard: Alphabet = Alphabet("11111", startsWithBar: false)

  /// The value that thicker or thinner bars make of a digit: 1 and 7 are confusable, and so are 2 and 8.
  static func confusable(with glyph: Glyph) -> Int? {
    guard glyph.alphabet === leftDigits || glyph.alphabet === rightDigits else { return nil }
    return confusable(withDigit: glyph.value)
  }

  /// A digit in number set B is 10 more, and so is the other.
  static func confusable(withDigit value: Int) -> Int? {
    switch value % 10 {
    case 1, 2: value + 6
    case 7, 8: value - 6
    default: nil
    }
  }

  /// Which digits are in number set B, with the first as the highest bit.
  static func parity(of values: some Sequence<Int>) -> Int { values.reduce(0) { $0 << 1 | $1 / 10 } }

  /// Takes two halves of `count` digits between guards.
  static func parseHalves(of count: Int, _ cursor: inout ElementCursor) -> Bool {
    // A first digit in set B means that the symbol is being read backwards.
    guard cursor.take(outerGuard) != nil, let first = cursor.take(leftDigits), first < 10 else {
      return false
    }
    guard cursor.take(count - 1, of: leftDigits), cursor.take(centreGuard) != nil else { return false }
    return cursor.take(count, of: rightDigits) && cursor.take(outerGuard) != nil
  }

  static func checked(_ barcode: Barcode) throws(Miss) -> Barcode {
    let digits = barcode.format == .upcE ? GTIN.expanding(upcE: barcode.bytes) : barcode.bytes
    guard GTIN.checkDigit(for: digits.dropLast()) == digits.last else { throw Miss(.checkCharacter) }
    return barcode
  }
}

/// EAN-13, and UPC-A, which is the same with a first digit of 0.
struct EAN13: LinearGrammar {
  /// The left half's parity for each first digit.
  private static let parities: [Int] = [0x00, 0x0b, 0x0d, 0x0e, 0x13, 0x19, 0x1c, 0x15, 0x16, 0x1a]

  let formats: FormatSet = FormatSet(of: [.ean13, .upcA])
  let safeguards: Safeguards = Safeguards(check: .digit, quietZone: (0, 0))

  func parse(_ cursor: inout ElementCursor) -> Bool { Retail.parseHalves(of: 6, &cursor) }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let left = values[1...6]
    guard let first = Self.parities.firstIndex(of: Retail.parity(of: left)) else {
      throw Miss(.checkCharacter)
    }
    let digits = (left + values[8...13]).map { $0 % 10 }
    let barcode =
      first == 0 ? Barcode(linear: .upcA, digits: digits) : Barcode(linear: .ean13, digits: [first] + digits)
    return try Retail.checked(barcode)
  }
}

struct EAN8: LinearGrammar {
  let formats: FormatSet = FormatSet(only: .ean8)
  /// The middle of a UPC-A can look like one, with spaces of up to four modules for its margins.
  let safeguards: Safeguards = Safeguards(check: .short, quietZone: (1.5, 1.5))

  func parse(_ cursor: inout ElementCursor) -> Bool { Retail.parseHalves(of: 4, &cursor) }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    guard Retail.parity(of: values[1...4]) == 0 else { throw Miss(.checkCharacter) }
    return try Retail.checked(Barcode(linear: .ean8, digits: Array(values[1...4] + values[6...9])))
  }
}

struct UPCE: LinearGrammar {
  private static let endGuard: Alphabet = Alphabet("111111", startsWithBar: false)

  /// The parity for each check digit in number system 0. Number system 1 has the opposite.
  private static let parities: [Int] = [0x38, 0x34, 0x32, 0x31, 0x2c, 0x26, 0x23, 0x2a, 0x29, 0x25]

  let formats: FormatSet = FormatSet(only: .upcE)
  /// 0 or 1.
  let system: Int

  /// In number system 1 it is just like the left half of an EAN-13, where a space of up to four modules follows.
  /// Any edge across an EAN-13 leaves that half on some line, so its margin must show over about ten modules.
  /// It is also rare, two spoilt digits make one of number system 0, and ZBar has no opinion on it.
  var safeguards: Safeguards {
    system == 0
      ? Safeguards(check: .short, quietZone: (2.5, 3.5), hasUncheckedDigit: true)
      : Safeguards(
        check: .short, quietZone: (4, 5.5), canBeTruncated: true, leastClearLines: 3,
        needsSteadyCharacters: true,
        hasLongEndGuard: true, hasUncheckedDigit: true)
  }

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Retail.outerGuard) != nil, let first = cursor.take(Retail.leftDigits),
      (first < 10) == (system == 1)
    else { return false }
    return cursor.take(5, of: Retail.leftDigits) && cursor.take(Self.endGuard) != nil
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let parity = Retail.parity(of: values[1...6])
    guard let check = Self.parities.firstIndex(of: system == 0 ? parity : parity ^ 0x3f) else {
      throw Miss(.checkCharacter)
    }
    return try Retail.checked(
      Barcode(linear: .upcE, digits: [system] + values[1...6].map { $0 % 10 } + [check]))
  }
}

/// The two or five digits beside a retail symbol. They are spelled as an EAN-13 of only those digits.
struct AddOn: LinearGrammar {
  /// Two digits and their guards.
  static let fewestEdges: Int = 14

  private static let start: Alphabet = Alphabet("112")
  private static let separator: Alphabet = Alphabet("11", startsWithBar: false)
  /// Five digits' parity for each value of their weighted sum.
  private static let parities: [Int] = [0x18, 0x14, 0x12, 0x11, 0x0c, 0x06, 0x03, 0x0a, 0x09, 0x05]

  let formats: FormatSet = .retail
  /// The parity of two digits checks next to nothing, and five that are cut short can pass for two.
  let safeguards: Safeguards = Safeguards(
    check: .none, quietZone: (3, 3.5), canBeTruncated: true, followsSymbol: true)

  func parse(_ cursor: inout ElementCursor) -> Bool {
    guard cursor.take(Self.start) != nil, cursor.take(Retail.leftDigits) != nil else { return false }
    var count = 1
    while count < 5, cursor.width(ahead: 0) < 2.5, cursor.take(Self.separator) != nil {
      guard cursor.take(Retail.leftDigits) != nil else { return false }
      count += 1
    }
    return count == 2 || count == 5
  }

  func spell(_ values: [Int]) throws(Miss) -> Barcode {
    let characters = stride(from: 1, to: values.count, by: 2).map { values[$0] }
    let digits = characters.map { $0 % 10 }
    let weightedSum = digits.enumerated().reduce(0) {
      $0 + $1.element * ($1.offset.isMultiple(of: 2) ? 3 : 9)
    }
    let expected = digits.count == 2 ? (10 * digits[0] + digits[1]) % 4 : Self.parities[weightedSum % 10]
    guard Retail.parity(of: characters) == expected else { throw Miss(.checkCharacter) }
    return Barcode(linear: .ean13, digits: digits)
  }
}

extension BarcodeFormat {
  /// How many modules wide a retail symbol is.
  var retailModules: Float? {
    switch self {
    case .ean13, .upcA: 95
    case .ean8: 67
    case .upcE: 51
    default: nil
    }
  }
}
