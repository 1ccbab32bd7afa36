/// Text as the parsers see it. In a `String`, a combining mark would merge with the delimiter before it.
typealias Scalars = ArraySlice<Unicode.Scalar>

extension Unicode.Scalar {
  var isDigit: Bool { self >= "0" && self <= "9" }
  var isCapital: Bool { self >= "A" && self <= "Z" }
  var isLetter: Bool { isCapital || (self >= "a" && self <= "z") }
  var isAlphanumeric: Bool { isDigit || isLetter }
  var isLineBreak: Bool { self == "\r" || self == "\n" }
  var isBlank: Bool { self == " " || self == "\t" || isLineBreak }
  /// Neither a control character nor any kind of space.
  var isVisible: Bool { value > 0x20 && !(0x7f...0x9f).contains(value) && !properties.isWhitespace }
  var hexValue: UInt8? { isASCII ? Character(self).hexDigitValue.map(UInt8.init) : nil }

  func isOne(of set: String) -> Bool { set.unicodeScalars.contains(self) }
}

extension Scalars {
  init(_ text: String) { self.init(text.unicodeScalars) }

  var string: String { String(String.UnicodeScalarView(self)) }
  /// Nil in place of an empty string.
  var nonEmpty: String? { isEmpty ? nil : string }
  var trimmed: Scalars { drop(while: \.isBlank).droppingLast(while: \.isBlank) }
  var isDigits: Bool { !isEmpty && allSatisfy(\.isDigit) }

  /// Editors add a byte order mark and a last line break. A last space may belong to a password.
  var withoutEditorsMarks: Scalars {
    drop { $0 == "\u{feff}" || $0.isBlank }.droppingLast(while: \.isLineBreak)
  }

  /// With ASCII letters in capitals, to compare names that ignore case.
  var keyword: String {
    Scalars(map { $0.isLetter ? Unicode.Scalar(UInt8($0.value) & ~0x20) : $0 }).string
  }

  /// The value of one to nine digits, which is too few for sums and products to overflow.
  var number: Int? { count <= 9 && isDigits ? reduce(0) { $0 * 10 + Int($1.value) - 0x30 } : nil }

  /// Whether these are digits that end with the right GS1 check digit.
  var hasCheckDigit: Bool {
    guard isDigits else { return false }
    let digits = map { UInt8($0.value) }
    return GTIN.checkDigit(for: digits.dropLast()) == digits.last
  }

  func droppingLast(while isUnwanted: (Unicode.Scalar) -> Bool) -> Scalars {
    lastIndex { !isUnwanted($0) }.map { self[...$0] } ?? []
  }

  /// What follows `prefix`, which is given in capitals and matches either case.
  func after(_ prefix: String) -> Scalars? {
    let count = prefix.unicodeScalars.count
    return self.prefix(count).keyword == prefix ? dropFirst(count) : nil
  }

  /// The text on each side of the first `delimiter`.
  func cut(at delimiter: Unicode.Scalar) -> (head: Scalars, tail: Scalars)? {
    firstIndex(of: delimiter).map { (self[..<$0], self[($0 + 1)...]) }
  }

  /// The same, with an empty tail if there is no `delimiter`.
  func halves(at delimiter: Unicode.Scalar) -> (head: Scalars, tail: Scalars) {
    cut(at: delimiter) ?? (self, [])
  }

  mutating func take(_ count: Int) -> Scalars {
    defer { self = dropFirst(count) }
    return prefix(count)
  }

  mutating func take(while isWanted: (Unicode.Scalar) -> Bool) -> Scalars {
    take(prefix(while: isWanted).count)
  }

  /// The whole text as numbers of exactly these widths.
  func numbers(widths: [Int], optionalSeparator: Unicode.Scalar? = nil) -> [Int]? {
    var (rest, numbers) = (self, [Int]())
    for width in widths {
      if !numbers.isEmpty, rest.first == optionalSeparator { rest = rest.dropFirst() }
      guard rest.count >= width, let number = rest.take(width).number else { return nil }
      numbers.append(number)
    }
    return rest.isEmpty ? numbers : nil
  }
}

extension [Scalars] {
  /// One of a value's parts, trimmed. Nil if it is empty or there are too few.
  func part(_ index: Int) -> String? { indices.contains(index) ? self[index].trimmed.nonEmpty : nil }
}
