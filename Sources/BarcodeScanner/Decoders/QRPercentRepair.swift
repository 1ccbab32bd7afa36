/// In a GS1 QR code's alphanumeric data, `%%` stands for a per cent sign. zxing-cpp 1.4 drops the rest
/// of the segment there, so such a payload is read again from its corrected codewords.
struct QRPercentRepair {
  private static let alphabet: [UInt8] = Array("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ $%*+-./:".utf8)
  /// The bits in a numeric, an alphanumeric and a byte count, for the three ranges of versions.
  private static let countBits: [(Int, Int, Int)] = [(10, 9, 8), (12, 11, 16), (14, 13, 16)]

  private let codewords: [UInt8]
  private var position: Int = 0

  /// The whole payload, or nil if the codewords do not explain what the library gave.
  static func repair(_ given: [UInt8], codewords: [UInt8]) -> [UInt8]? {
    countBits.lazy.compactMap { widths in
      var reader = QRPercentRepair(codewords: codewords)
      return reader.read(widths)
    }.first { $0.cut == given }?.whole
  }

  private mutating func read(_ widths: (Int, Int, Int)) -> (whole: [UInt8], cut: [UInt8])? {
    var (whole, cut): ([UInt8], [UInt8]) = ([], [])
    while let mode = take(4), mode != 0 {
      var segment: [UInt8]?
      switch mode {
      case 1: segment = characters(take(widths.0), base: 10, groupBits: [4, 7, 10])
      case 2: segment = characters(take(widths.1), base: 45, groupBits: [6, 11])
      case 4: segment = take(widths.2).map { (0..<$0).compactMap { _ in take(8).map(UInt8.init) } }
      case 3: segment = take(16).map { _ in [] }  // structured append
      case 5: segment = []  // FNC1
      case 7: segment = take(8).map { _ in [] }  // ECI
      default: break
      }
      guard var rest = segment?[...] else { return nil }
      var isCut = false
      while var byte = rest.popFirst() {
        let isPercent = mode == 2 && byte == UInt8(ascii: "%")
        let isDoubled = isPercent && rest.first == byte
        if isDoubled { rest.removeFirst() } else if isPercent { byte = 0x1d }
        whole.append(byte)
        if !isCut { cut.append(byte) }
        isCut = isCut || isDoubled
      }
    }
    return (whole, cut)
  }

  private mutating func characters(_ count: Int?, base: Int, groupBits: [Int]) -> [UInt8]? {
    guard let count else { return nil }
    var text: [UInt8] = []
    while text.count < count {
      let size = min(groupBits.count, count - text.count)
      guard var value = take(groupBits[size - 1]) else { return nil }
      let start = text.count
      for _ in 0..<size {
        text.insert(Self.alphabet[value % base], at: start)
        value /= base
      }
    }
    return text
  }

  private mutating func take(_ count: Int) -> Int? {
    guard position + count <= codewords.count * 8 else { return nil }
    var value = 0
    for _ in 0..<count {
      let bit: UInt8 = codewords[position / 8] >> UInt8(7 - position % 8) & 1
      (value, position) = (value * 2 + Int(bit), position + 1)
    }
    return value
  }
}
