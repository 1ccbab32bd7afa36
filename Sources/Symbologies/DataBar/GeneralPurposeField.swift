/// Parses the part of DataBar Expanded, or of a composite's 2D component, that can hold any element strings.
struct GeneralPurposeField {
  enum Mode {
    case numeric, alphanumeric, iso646
  }

  /// In the numeric mode FNC1 is the digit 10.
  private static let numerals: [UInt8] = Array("0123456789\u{1d}".utf8)
  private static let sixBitCharacters: [UInt8] = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZ*,-./".utf8)
  private static let sevenBitCharacters: [UInt8] = Array(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".utf8)
  private static let eightBitCharacters: [UInt8] = Array("!\"%&'()*+,-./:;<=>?_ ".utf8)
  /// Switches between the alphanumeric and ISO 646 modes. Repeated, it is also the padding.
  private static let letterLatch: Int = 0b00100
  private static let fnc1: Int = 0b01111

  private var bits: BitReader
  private var mode: Mode
  private let allowsSpareLatch: Bool
  private var bytes: [UInt8] = []

  /// `allowsSpareLatch` is for data in which an AI's digits follow every FNC1.
  static func parse(_ bits: BitReader, from mode: Mode = .numeric, allowsSpareLatch: Bool = true)
    throws(DecodeFailure) -> [UInt8]
  {
    var field = GeneralPurposeField(bits: bits, mode: mode, allowsSpareLatch: allowsSpareLatch)
    while !field.isAtPadding {
      if field.mode == .numeric { try field.readNumeric() } else { try field.readLetter() }
    }
    // FNC1 fills up an odd number of digits.
    if field.bytes.last == PayloadBuilder.groupSeparator { field.bytes.removeLast() }
    return field.bytes
  }

  /// Padding leaves the numeric mode and then latches to and fro, and may break off anywhere.
  private var isAtPadding: Bool {
    var rest = bits
    if mode == .numeric {
      if rest.remaining < 4 { return true }
      guard rest.peek(4) == 0 else { return false }
      rest.skip(4)
    }
    while rest.remaining >= 5, rest.peek(5) == Self.letterLatch { rest.skip(5) }
    guard rest.remaining < 5 else { return false }
    return rest.peek(5) == 0 || rest.peek(5) == Self.letterLatch >> (5 - rest.remaining)
  }

  private mutating func readNumeric() throws(DecodeFailure) {
    if bits.peek(4) == 0 {
      bits.skip(4)
      mode = .alphanumeric
    } else if bits.remaining < 7 {
      // A last digit, where there is no room for a pair.
      try append(from: Self.numerals, width: 4, firstCode: 1)
    } else {
      let pair = try bits.read(7) - 8
      bytes += [Self.numerals[pair / 11], Self.numerals[pair % 11]]
    }
  }

  private mutating func readLetter() throws(DecodeFailure) {
    if bits.peek(3) == 0 {
      bits.skip(3)
      mode = .numeric
    } else if bits.peek(1) == 0 {
      try readFiveBits()
    } else if mode == .alphanumeric {
      try append(from: Self.sixBitCharacters, width: 6, firstCode: 32)
    } else if bits.peek(5) < 0b11101 {
      try append(from: Self.sevenBitCharacters, width: 7, firstCode: 64)
    } else {
      try append(from: Self.eightBitCharacters, width: 8, firstCode: 232)
    }
  }

  /// The codes that the alphanumeric and ISO 646 modes share.
  private mutating func readFiveBits() throws(DecodeFailure) {
    let code = try bits.read(5)
    if code == Self.letterLatch {
      mode = mode == .alphanumeric ? .iso646 : .alphanumeric
      return
    }
    bytes.append(Self.numerals[code - (Self.letterLatch + 1)])
    guard code == Self.fnc1 else { return }
    mode = .numeric
    // FNC1 latches by itself, yet some encoders add a latch. Digits follow, so this is no latch to letters.
    if allowsSpareLatch, !isAtPadding, bits.peek(4) == 0 { bits.skip(3) }
  }

  private mutating func append(from characters: [UInt8], width: Int, firstCode: Int) throws(DecodeFailure) {
    bytes.append(characters[try bits.read(width, below: firstCode + characters.count) - firstCode])
  }
}
