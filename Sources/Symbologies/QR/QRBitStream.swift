import BarcodeModel

/// Parses the corrected data codewords of any member of the QR family.
package struct QRBitStream {
  private static let alphabet: [UInt8] = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:".utf8)

  private let version: QRVersion
  private var bits: BitReader
  private var payload: PayloadBuilder = PayloadBuilder()
  /// After either FNC1 mode, `%` in alphanumeric data stands for a separator.
  private var hasFNC1: Bool = false

  package static func parse(_ data: [UInt8], version: QRVersion, margin: Float) throws(DecodeFailure)
    -> Payload
  {
    let bitCount = data.count * 8 - (version.endsInHalfWord ? 4 : 0)
    var stream = QRBitStream(version: version, bits: BitReader(data, count: bitCount))
    try stream.readSegments()
    return try stream.payload.finish(format: version.format, margin: margin)
  }

  private mutating func readSegments() throws(DecodeFailure) {
    if case .model1 = version { _ = try bits.read(4, below: 1) }
    // A full symbol has a shortened terminator, or none.
    while bits.peek(version.terminatorBits) != 0 {
      guard let mode = QRMode(indicator: try bits.read(version.modeBits), in: version) else { throw .payload }
      try readSegment(mode)
    }
    // M1 has no pad codewords, and needs every check that it can get.
    while version == .micro(1), bits.remaining > 0 { _ = try bits.read(1, below: 1) }
  }

  private mutating func readSegment(_ mode: QRMode) throws(DecodeFailure) {
    switch mode {
    case .numeric: try readNumeric()
    case .alphanumeric: try readAlphanumeric()
    case .byte: try readBytes()
    case .kanji: try readKanji()
    case .hanzi: try readHanzi()
    case .eci: try readECI()
    case .structuredAppend: try readStructuredAppend()
    case .fnc1First:
      hasFNC1 = true
      payload.isGS1 = true
    case .fnc1Second:
      hasFNC1 = true
      try readApplicationIndicator()
    }
  }

  private mutating func readNumeric() throws(DecodeFailure) {
    var left = try bits.read(version.countBits.numeric)
    payload.imply(.undeclared)
    while left >= 3 {
      payload.append(try bits.read(10, below: 1000), digits: 3)
      left -= 3
    }
    if left == 2 { payload.append(try bits.read(7, below: 100), digits: 2) }
    if left == 1 { payload.append(try bits.read(4, below: 10), digits: 1) }
  }

  private mutating func readAlphanumeric() throws(DecodeFailure) {
    let count = try bits.read(version.countBits.alphanumeric)
    let base = Self.alphabet.count
    var text: [UInt8] = []
    for _ in 0..<count / 2 {
      let pair = try bits.read(11, below: base * base)
      text.append(Self.alphabet[pair / base])
      text.append(Self.alphabet[pair % base])
    }
    if count % 2 == 1 { text.append(Self.alphabet[try bits.read(6, below: base)]) }

    payload.imply(.undeclared)
    var rest = text[...]
    while let character = rest.popFirst() {
      if !hasFNC1 || character != UInt8(ascii: "%") {
        payload.append(character)
      } else if rest.first == character {
        payload.append(rest.removeFirst())
      } else {
        payload.append(PayloadBuilder.groupSeparator)
      }
    }
  }

  private mutating func readBytes() throws(DecodeFailure) {
    let count = try bits.read(version.countBits.byte)
    payload.imply(.undeclared)
    for _ in 0..<count { payload.append(UInt8(try bits.read(8))) }
  }

  private mutating func readKanji() throws(DecodeFailure) {
    payload.imply(.kanji)
    try readDoubleBytes(rowLength: 0xc0) { $0 + ($0 < 0x1f00 ? 0x8140 : 0xc140) }
  }

  /// China's mode, of GB/T 18284. Its one subset, number 1, is GB 2312.
  private mutating func readHanzi() throws(DecodeFailure) {
    guard try bits.read(4) == 1 else { throw .payload }
    payload.imply(.hanzi)
    try readDoubleBytes(rowLength: 0x60) { $0 + ($0 < 0x0a00 ? 0xa1a1 : 0xa6a1) }
  }

  /// - Parameter place: Moves a row and column into the character set's ranges.
  private mutating func readDoubleBytes(rowLength: Int, place: (Int) -> Int) throws(DecodeFailure) {
    for _ in 0..<(try bits.read(version.countBits.kanji)) {
      let (row, column) = try bits.read(13).quotientAndRemainder(dividingBy: rowLength)
      let code = place(row << 8 | column)
      payload.append(UInt8(truncatingIfNeeded: code >> 8))
      payload.append(UInt8(truncatingIfNeeded: code))
    }
  }

  /// The number takes one to three bytes, and its leading ones say how many more than one.
  private mutating func readECI() throws(DecodeFailure) {
    for byteCount in 1...3 where try bits.read(1) == 0 {
      payload.declare(eci: try bits.read(7 * byteCount, below: 1_000_000))
      return
    }
    throw .payload
  }

  private mutating func readStructuredAppend() throws(DecodeFailure) {
    let index = try bits.read(4)
    let count = try bits.read(4) + 1
    let parity = try bits.read(8)
    if count > 1 { payload.part = Barcode.Part(index: index, count: count, setID: String(parity)) }
  }

  /// Two digits, or a letter's code plus 100. It is given as the start of the payload.
  private mutating func readApplicationIndicator() throws(DecodeFailure) {
    guard payload.isEmpty else { throw .payload }
    let indicator = try bits.read(8)
    switch indicator {
    case 0...99: payload.append(indicator, digits: 2)
    case 165...190, 197...222: payload.append(UInt8(indicator - 100))
    default: throw .payload
    }
  }
}
