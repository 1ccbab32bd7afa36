import BarcodeModel

/// Parses the corrected data codewords of a Data Matrix symbol.
package struct DataMatrixStream {
  /// The codewords of the ASCII encodation that are not characters.
  private enum Control: Int {
    case pad = 129
    case c40 = 230
    case base256, fnc1, structuredAppend, readerProgramming, upperShift, macro05, macro06, x12, text, edifact
    case eci
    case unlatch = 254
  }

  /// The characters that C40 and Text reach without a shift, from value 3, and after Shift 3.
  private struct Alphabet {
    static let c40: Alphabet = Alphabet(
      basic: Array(" 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".utf8),
      shift3: Array("`abcdefghijklmnopqrstuvwxyz{|}~\u{7f}".utf8))
    static let text: Alphabet = Alphabet(
      basic: Array(" 0123456789abcdefghijklmnopqrstuvwxyz".utf8),
      shift3: Array("`ABCDEFGHIJKLMNOPQRSTUVWXYZ{|}~\u{7f}".utf8))

    let basic: [UInt8]
    let shift3: [UInt8]
  }

  /// The last is FNC1.
  private static let shift2: [UInt8] = Array("!\"#$%&'()*+,-./:;<=>?@[\\]^_\u{1d}".utf8)
  private static let upperShiftInShift2: Int = 30
  private static let x12: [UInt8] = Array("\r*> 0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ".utf8)
  private static let edifactUnlatch: UInt8 = 0x1f

  private var bits: BitReader
  private var payload: PayloadBuilder = PayloadBuilder()
  /// The codewords of the structured-append header, after which FNC1's positions are counted.
  private var headerLength: Int = 0
  private var hasMacro: Bool = false

  package static func parse(_ data: [UInt8], margin: Float) throws(DecodeFailure) -> Payload {
    var stream = DataMatrixStream(bits: BitReader(data))
    try stream.readASCII()
    return try stream.payload.finish(format: .dataMatrix, margin: margin)
  }

  private var wordsRead: Int { bits.position / 8 }
  private var wordsLeft: Int { bits.remaining / 8 }

  private mutating func readASCII() throws(DecodeFailure) {
    while wordsLeft > 0 {
      let word = try bits.read(8)
      if (1...128).contains(word) {
        payload.append(UInt8(word - 1))
      } else if (130...229).contains(word) {
        payload.append(word - 130, digits: 2)
      } else {
        guard let control = Control(rawValue: word) else { throw .payload }
        try obey(control)
      }
    }
    if hasMacro { payload.append("\u{1e}\u{04}") }
  }

  private mutating func obey(_ control: Control) throws(DecodeFailure) {
    switch control {
    case .pad: bits.skip(bits.remaining)
    case .c40: try readShifted(.c40)
    case .text: try readShifted(.text)
    case .x12: for value in try readTriples() { payload.append(Self.x12[value]) }
    case .edifact: try readEDIFACT()
    case .base256: try readBase256()
    case .eci: try readECI()
    case .fnc1: readFNC1()
    case .structuredAppend: try readStructuredAppend()
    case .macro05: try beginMacro("05")
    case .macro06: try beginMacro("06")
    case .upperShift: payload.append(UInt8(try readWord(in: 1...128) + 127))
    case .readerProgramming:
      guard wordsRead == 1 else { throw .payload }
      payload.readerInit = true
    // Encoders put a needless one in the last place.
    case .unlatch: guard wordsLeft == 0 else { throw .payload }
    }
  }

  private mutating func readWord(in range: ClosedRange<Int>) throws(DecodeFailure) -> Int {
    let word = try bits.read(8)
    guard range.contains(word) else { throw .payload }
    return word
  }

  /// In first position FNC1 announces GS1 data, and in second it follows an application indicator.
  private mutating func readFNC1() {
    switch wordsRead - headerLength {
    case 1: payload.isGS1 = true
    case 2: break
    default: payload.append(PayloadBuilder.groupSeparator)
    }
  }

  private mutating func beginMacro(_ format: String) throws(DecodeFailure) {
    guard payload.isEmpty else { throw .payload }
    payload.append("[)>\u{1e}\(format)\u{1d}")
    hasMacro = true
  }

  private mutating func readStructuredAppend() throws(DecodeFailure) {
    guard wordsRead == 1 else { throw .payload }
    let index = try bits.read(4)
    let count = 17 - (try bits.read(4))
    let fileID = try bits.read(16)
    let isPossible = count <= 16 && index < count
    payload.part = Barcode.Part(index: index, count: isPossible ? count : 0, setID: String(fileID))
    headerLength = wordsRead
  }

  private mutating func readECI() throws(DecodeFailure) {
    let first = try readWord(in: 1...207)
    if first <= 127 { return payload.declare(eci: first - 1) }
    let second = try readWord(in: 1...254) - 1
    if first <= 191 { return payload.declare(eci: 127 + (first - 128) * 254 + second) }
    let third = try readWord(in: 1...254) - 1
    payload.declare(eci: 16383 + ((first - 192) * 254 + second) * 254 + third)
  }

  /// The values of a C40, Text or X12 segment, three to a pair of codewords. A last lone codeword is ASCII.
  private mutating func readTriples() throws(DecodeFailure) -> [Int] {
    var values: [Int] = []
    while wordsLeft >= 2 {
      if bits.peek(8) == Control.unlatch.rawValue {
        bits.skip(8)
        break
      }
      let packed = try bits.read(16) - 1
      guard (0..<40 * 40 * 40).contains(packed) else { throw .payload }
      values.append(packed / 1600)
      values.append(packed / 40 % 40)
      values.append(packed % 40)
    }
    return values
  }

  /// C40 or Text. Shifts that are left over at the end are padding.
  private mutating func readShifted(_ alphabet: Alphabet) throws(DecodeFailure) {
    var values = try readTriples()[...]
    var upperBit: UInt8 = 0
    while let first = values.popFirst() {
      var character: UInt8
      if first >= 3 {
        character = alphabet.basic[first - 3]
      } else {
        guard let value = values.popFirst() else { return }
        switch (first + 1, value) {
        case (1, 0..<32): character = UInt8(value)
        case (2, Self.shift2.indices): character = Self.shift2[value]
        case (3, alphabet.shift3.indices): character = alphabet.shift3[value]
        case (2, Self.upperShiftInShift2):
          upperBit = 0x80
          continue
        default: throw .payload
        }
      }
      character |= upperBit
      upperBit = 0
      payload.append(character)
    }
  }

  /// Four values to three codewords. One or two last codewords are ASCII.
  private mutating func readEDIFACT() throws(DecodeFailure) {
    while wordsLeft >= 3 {
      for _ in 0..<4 {
        let value = UInt8(try bits.read(6))
        if value == Self.edifactUnlatch { return bits.skip(bits.remaining % 8) }
        payload.append(value < 0x20 ? value + 0x40 : value)
      }
    }
  }

  private mutating func readBase256() throws(DecodeFailure) {
    var length = Int(try readRandomised())
    if length == 0 {
      length = wordsLeft
    } else if length >= 250 {
      length = (length - 249) * 250 + Int(try readRandomised())
    }
    for _ in 0..<length { payload.append(try readRandomised()) }
  }

  /// Undoes the 255-state randomising, which depends on the codeword's position.
  private mutating func readRandomised() throws(DecodeFailure) -> UInt8 {
    let word = try bits.read(8)
    return UInt8(truncatingIfNeeded: word - (149 * wordsRead % 255 + 1))
  }
}
