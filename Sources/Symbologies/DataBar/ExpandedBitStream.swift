import BarcodeModel

/// Parses the data characters of DataBar Expanded into GS1 element strings.
package struct ExpandedBitStream {
  /// The date field's value in a symbol without a date.
  static let noDate: Int = 100 * 12 * 32

  private var bits: BitReader
  private let symbolLength: Int
  private var bytes: [UInt8] = []

  /// - Parameter symbolLength: The symbol's characters, with the check character.
  package static func parse(_ bits: BitReader, symbolLength: Int) throws(DecodeFailure) -> (
    Payload, isLinked: Bool
  ) {
    var stream = ExpandedBitStream(bits: bits, symbolLength: symbolLength)
    let isLinked = try stream.bits.read(1) == 1
    try stream.readMethod()
    // Every element string begins with two digits.
    let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
    let fields = stream.bytes.split(
      separator: PayloadBuilder.groupSeparator, omittingEmptySubsequences: false)
    guard fields.allSatisfy({ $0.count >= 2 && $0.prefix(2).allSatisfy(digits.contains) }) else {
      throw .payload
    }
    let segment = Payload.Segment(bytes: stream.bytes, charset: .undeclared)
    return (Payload(format: .dataBarExpanded, segments: [segment], isGS1: true), isLinked)
  }

  /// The encodation method is a prefix code that says which fields are compressed.
  private mutating func readMethod() throws(DecodeFailure) {
    if take(0b1, width: 1) {
      try readLengthField()
      try readGTIN(firstDigit: bits.read(4, below: 10))
    } else if take(0b00, width: 2) {
      try readLengthField()
    } else if take(0b010, width: 3) {
      return try readShortWeight()
    } else if take(0b0110, width: 4) {
      try readPriceHeader()
    } else {
      bits.skip(4)
      return try readWeightAndDate()
    }
    bytes += try GeneralPurposeField.parse(bits)
  }

  private mutating func take(_ prefix: Int, width: Int) -> Bool {
    guard bits.peek(width) == prefix else { return false }
    bits.skip(width)
    return true
  }

  /// Whether the number of characters is odd, and whether it is over 14.
  private mutating func readLengthField() throws(DecodeFailure) {
    guard try bits.read(2) == symbolLength % 2 * 2 + (symbolLength > 14 ? 1 : 0) else { throw .payload }
  }

  /// Items of variable measure have the first digit 9.
  private mutating func readGTIN(firstDigit: Int = 9) throws(DecodeFailure) {
    var digits: [UInt8] = []
    digits.appendDecimal(firstDigit, digits: 1)
    for _ in 0..<4 { digits.appendDecimal(try bits.read(10, below: 1000), digits: 3) }
    bytes += Array("01".utf8) + digits + [GTIN.checkDigit(for: digits)]
  }

  /// Kilograms with three decimals, or pounds with two or three.
  private mutating func readShortWeight() throws(DecodeFailure) {
    let isPounds = try bits.read(1) == 1
    try readGTIN()
    let weight = try bits.read(15)
    guard bits.remaining == 0 else { throw .payload }
    let hasTwoDecimals = isPounds && weight < 10000
    bytes.appendDecimal(hasTwoDecimals ? 3202 : isPounds ? 3203 : 3103, digits: 4)
    bytes.appendDecimal(isPounds && !hasTwoDecimals ? weight - 10000 : weight, digits: 6)
  }

  /// The price's own digits follow in the general-purpose field.
  private mutating func readPriceHeader() throws(DecodeFailure) {
    let hasCurrency = try bits.read(1) == 1
    try readLengthField()
    try readGTIN()
    bytes.appendDecimal((hasCurrency ? 3930 : 3920) + (try bits.read(2)), digits: 4)
    if hasCurrency { bytes.appendDecimal(try bits.read(10, below: 1000), digits: 3) }
  }

  private mutating func readWeightAndDate() throws(DecodeFailure) {
    let dateIdentifier = 11 + 2 * (try bits.read(2))
    let isPounds = try bits.read(1) == 1
    try readGTIN()
    let (decimals, weight) = try bits.read(20, below: 1_000_000).quotientAndRemainder(dividingBy: 100_000)
    bytes.appendDecimal((isPounds ? 3200 : 3100) + decimals, digits: 4)
    bytes.appendDecimal(weight, digits: 6)

    let date = try bits.read(16, below: Self.noDate + 1)
    guard bits.remaining == 0 else { throw .payload }
    guard date != Self.noDate else { return }
    bytes.appendDate(packed: date, identifier: dateIdentifier)
  }
}

extension [UInt8] {
  /// Appends the element string of a date that is counted in months of 32 days.
  mutating func appendDate(packed date: Int, identifier: Int) {
    let (months, day) = date.quotientAndRemainder(dividingBy: 32)
    for field in [identifier, months / 12, months % 12 + 1, day] { appendDecimal(field, digits: 2) }
  }
}
