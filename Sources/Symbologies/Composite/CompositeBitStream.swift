import BarcodeModel

/// Parses the 2D component of a GS1 composite (ISO/IEC 24723) into element strings.
struct CompositeBitStream {
  private static let separator: UInt8 = PayloadBuilder.groupSeparator
  /// In CC-A, this many codewords are one number in base 928. Each holds ten bits, less one for the group.
  private static let codewordGroup: (count: Int, base: Int) = (7, 928)
  /// The letters that AI 90 most often has after its leading number.
  private static let usualLetters: [UInt8] = Array("BDHIJKLNPQRSTVWZ".utf8)
  /// Five ones: a number that needs more bits, or the end of a field of capitals.
  private static let escape: Int = 0b11111
  /// Among capitals, the six-bit code of the digit 0.
  private static let firstDigitCode: Int = 52

  private var bits: BitReader

  /// CC-A's data codewords.
  static func payload(codewords: ArraySlice<Int>, margin: Float) throws(PDF417.Failure) -> Payload {
    var writer = BitWriter()
    for start in stride(from: codewords.startIndex, to: codewords.endIndex, by: codewordGroup.count) {
      let group = codewords[start...].prefix(codewordGroup.count)
      let number = group.reduce(UInt128(0)) { $0 * UInt128(codewordGroup.base) + UInt128($1) }
      let width = 10 * group.count - 1
      guard group.allSatisfy({ $0 < codewordGroup.base }), number >> width == 0 else { throw .payload }
      for bit in (0..<width).reversed() { writer.append(Int(number >> bit & 1), width: 1) }
    }
    return try payload(bits: writer.reader, margin: margin)
  }

  static func payload(bits: BitReader, margin: Float) throws(PDF417.Failure) -> Payload {
    var stream = CompositeBitStream(bits: bits)
    guard let bytes = try? stream.elementStrings(), !bytes.isEmpty else { throw .payload }
    let segment = Payload.Segment(bytes: bytes, charset: .undeclared)
    return Payload(format: .gs1Composite, segments: [segment], isGS1: true, margin: margin)
  }

  /// The encodation method is a prefix code that says which fields are compressed.
  private mutating func elementStrings() throws(DecodeFailure) -> [UInt8] {
    if try bits.read(1) == 0 { return try generalField() }
    return try bits.read(1) == 0 ? try dateAndBatch() : try internalData()
  }

  private func generalField(from mode: GeneralPurposeField.Mode = .numeric) throws(DecodeFailure) -> [UInt8] {
    try GeneralPurposeField.parse(bits, from: mode, allowsSpareLatch: false)
  }

  /// Method 10: a production or expiry date, if there is one, and then a batch whose AI is left out.
  private mutating func dateAndBatch() throws(DecodeFailure) -> [UInt8] {
    var bytes: [UInt8] = []
    if bits.peek(2) == 0b11 {
      bits.skip(2)
    } else {
      let date = try bits.read(16, below: ExpandedBitStream.noDate)
      bytes.appendDate(packed: date, identifier: try bits.read(1) == 0 ? 11 : 17)
    }
    let rest = try generalField()
    let hasBatch = !rest.isEmpty && rest[0] != Self.separator
    return hasBatch ? bytes + "10".utf8 + rest : bytes + rest.dropFirst()
  }

  /// Method 11: AI 90, which begins with a number and a capital. An AI 21 or 8004 after it is left out.
  private mutating func internalData() throws(DecodeFailure) -> [UInt8] {
    let mode = try readChoice()
    let nextIdentifier = ["", "21", "8004"][try readChoice()]
    var bytes = Array("90".utf8) + (try readNumberAndLetter())
    if mode == 2 { bytes += try readCapitals() }
    bytes += try generalField(from: mode == 0 ? .alphanumeric : .numeric)
    if bytes.last == Self.separator { bytes.removeLast() }
    if let end = bytes.firstIndex(of: Self.separator) {
      bytes.insert(contentsOf: nextIdentifier.utf8, at: end + 1)
    }
    return bytes
  }

  /// The codes 0, 10 and 11, as 0, 1 and 2.
  private mutating func readChoice() throws(DecodeFailure) -> Int {
    try bits.read(1) == 0 ? 0 : 1 + bits.read(1)
  }

  private mutating func readNumberAndLetter() throws(DecodeFailure) -> [UInt8] {
    var number = try bits.read(5)
    let letter: UInt8
    if number == Self.escape {
      number = try bits.read(10, below: 1000)
      letter = UInt8(ascii: "A") + UInt8(try bits.read(5, below: 26))
    } else {
      letter = Self.usualLetters[try bits.read(4)]
    }
    return (number == 0 ? [] : Array(String(number).utf8)) + [letter]
  }

  /// Capitals and digits, up to and with the separator. The symbol's end may cut that off.
  private mutating func readCapitals() throws(DecodeFailure) -> [UInt8] {
    var bytes: [UInt8] = []
    while bits.remaining >= 5, bits.peek(5) != Self.escape {
      if bits.peek(5) < 26 {
        bytes.append(UInt8(ascii: "A") + UInt8(try bits.read(5)))
      } else {
        bytes.appendDecimal(try bits.read(6) - Self.firstDigitCode, digits: 1)
      }
    }
    bits.skip(5)
    return bytes + [Self.separator]
  }
}
