import BarcodeModel

/// Parses the corrected data codewords of an Aztec symbol.
package struct AztecBitStream {
  private enum Item: Equatable {
    case byte(UInt8)
    case fnc1
    case eci(Int)

    func byte(in range: ClosedRange<Unicode.Scalar>) -> UInt8? {
      guard case .byte(let byte) = self, range.contains(Unicode.Scalar(byte)) else { return nil }
      return byte
    }
  }

  /// A latch to the mixed set and straight back.
  private static let structuredAppendMark: Int = 0b11101_11101

  private var bits: BitReader
  private let wordBits: Int
  private var items: [Item] = []

  package static func parse(_ words: ArraySlice<Word>, wordBits: Int, margin: Float) throws(DecodeFailure)
    -> Payload
  {
    var stream = AztecBitStream(bits: try unstuff(words, wordBits: wordBits), wordBits: wordBits)
    let isMarked = stream.bits.peek(10) == structuredAppendMark
    try stream.readItems()

    var payload = PayloadBuilder()
    var items = stream.items[...]
    if isMarked { payload.part = takePart(from: &items) }
    payload.isGS1 = items.first == .fnc1
    let announcement = items.firstIndex(of: .fnc1).flatMap { announcesFormat(after: items[..<$0]) ? $0 : nil }
    for index in items.indices where index != announcement {
      switch items[index] {
      case .byte(let byte): payload.append(byte)
      case .fnc1: payload.append(PayloadBuilder.groupSeparator)
      case .eci(let number): payload.declare(eci: number)
      }
    }
    return try payload.finish(format: .aztec, margin: margin)
  }

  /// No codeword is all zeros or all ones: its last bit is then a stuffed opposite.
  private static func unstuff(_ words: ArraySlice<Word>, wordBits: Int) throws(DecodeFailure) -> BitReader {
    let ones = 1 << wordBits - 1
    var bits = BitWriter()
    for word in words {
      switch Int(word) {
      case 0, ones: throw .payload
      case 1, ones - 1: bits.append(Int(word) >> 1, width: wordBits - 1)
      default: bits.append(Int(word), width: wordBits)
      }
    }
    return bits.reader
  }

  /// FNC1 is no separator at the start, or after an application indicator: a letter or two digits.
  private static func announcesFormat(after items: ArraySlice<Item>) -> Bool {
    switch items.count {
    case 0: true
    case 1: items.allSatisfy { $0.byte(in: "A"..."Z") != nil || $0.byte(in: "a"..."z") != nil }
    case 2: items.allSatisfy { $0.byte(in: "0"..."9") != nil }
    default: false
    }
  }

  /// The header is an optional id between spaces, then the index and the count as letters.
  private static func takePart(from items: inout ArraySlice<Item>) -> Barcode.Part? {
    let space = Item.byte(UInt8(ascii: " "))
    var rest = items
    var id: [UInt8] = []
    if rest.first == space {
      guard let end = rest.dropFirst().firstIndex(of: space) else { return nil }
      id = rest[..<end].dropFirst().compactMap { $0.byte(in: "\0"..."\u{ff}") }
      rest = rest[(end + 1)...]
    }
    let letters = rest.prefix(2).compactMap { $0.byte(in: "A"..."Z") }.map { Int($0 - UInt8(ascii: "A")) }
    guard letters.count == 2 else { return nil }
    items = rest.dropFirst(2)
    let (index, count) = (letters[0], letters[1] + 1)
    let isPossible = count > 1 && index < count
    return Barcode.Part(
      index: index, count: isPossible ? count : 0, setID: String(decoding: id, as: UTF8.self))
  }

  /// The last codeword is filled up with ones.
  private var isAtPadding: Bool {
    bits.remaining <= wordBits && bits.peek(bits.remaining).nonzeroBitCount == bits.remaining
  }

  private mutating func readItems() throws(DecodeFailure) {
    var latched = AztecMode.upper
    var mode = latched
    while bits.remaining >= mode.codeBits, !isAtPadding {
      switch mode.meanings[try bits.read(mode.codeBits)] {
      case .character(let byte): items.append(.byte(byte))
      case .pair(let first, let second): items += [.byte(first), .byte(second)]
      case .flag: try readFlag()
      case .latch(let next): latched = next
      // A shift returns to the set that it was made in, even if that was itself reached by a shift.
      case .byteShift:
        latched = mode
        try readBytes()
      case .shift(let next):
        latched = mode
        mode = next
        continue
      }
      mode = latched
    }
  }

  private mutating func readBytes() throws(DecodeFailure) {
    var count = try bits.read(5)
    if count == 0 { count = try bits.read(11) + 31 }
    for _ in 0..<count { items.append(.byte(UInt8(try bits.read(8)))) }
  }

  private mutating func readFlag() throws(DecodeFailure) {
    let digitCount = try bits.read(3, below: 7)
    var number = 0
    for _ in 0..<digitCount {
      let digit = try bits.read(4) - 2
      guard (0...9).contains(digit) else { throw .payload }
      number = number * 10 + digit
    }
    items.append(digitCount == 0 ? .fnc1 : .eci(number))
  }
}
