extension BarcodeContent {
  /// A book's number.
  public struct ISBN: Equatable, Sendable {
    /// The 13 digits.
    public var number: String
    /// The older form, which only numbers that begin with 978 have.
    public var isbn10: String?
    /// The item number as 14 digits.
    public var gtin: String { "0" + number }

    package init(number: String, isbn10: String?) { (self.number, self.isbn10) = (number, isbn10) }
  }

  /// The digits of an EAN or UPC code.
  static func retail(_ text: Scalars, format: BarcodeFormat) -> BarcodeContent? {
    guard text.isDigits, text.count == (format == .ean13 ? 13 : format == .upcA ? 12 : 8) else { return nil }
    let digits =
      format == .upcE ? Scalars(GTIN.expanding(upcE: Array(text.string.utf8)).map { .init($0) }) : text
    guard digits.hasCheckDigit else { return nil }
    // 979-0 numbers printed music.
    guard format == .ean13, let prefix = digits.prefix(4).number, (9780...9799).contains(prefix),
      prefix != 9790
    else { return .product(gtin: digits.asGTIN14.string) }
    let body = digits.dropFirst(3).dropLast()
    let check = zip(1..., body).reduce(0) { $0 + $1.0 * (Int($1.1.value) - 0x30) } % 11
    let isbn10 = body.string + (check == 10 ? "X" : "\(check)")
    return .isbn(ISBN(number: digits.string, isbn10: prefix < 9790 ? isbn10 : nil))
  }
}

extension Scalars {
  /// A shorter item number with zeros before it.
  var asGTIN14: Scalars { Scalars(repeating: "0", count: Swift.max(0, 14 - count)) + self }
}
