/// What a QR segment holds.
enum QRMode {
  case numeric, alphanumeric, byte, kanji, hanzi
  case eci, structuredAppend, fnc1First, fnc1Second

  private static let square: [Int: QRMode] = [
    1: .numeric, 2: .alphanumeric, 3: .structuredAppend, 4: .byte, 5: .fnc1First, 7: .eci, 8: .kanji,
    9: .fnc1Second, 13: .hanzi,
  ]
  private static let micro: [Int: QRMode] = [0: .numeric, 1: .alphanumeric, 2: .byte, 3: .kanji]
  private static let rectangular: [Int: QRMode] = [
    1: .numeric, 2: .alphanumeric, 3: .byte, 4: .kanji, 5: .fnc1First, 6: .fnc1Second, 7: .eci,
  ]

  init?(indicator: Int, in version: QRVersion) {
    let modes =
      switch version {
      case .model1, .model2: Self.square
      case .micro: Self.micro
      case .rectangular: Self.rectangular
      }
    guard let mode = modes[indicator] else { return nil }
    self = mode
  }
}

extension QRVersion {
  var modeBits: Int {
    switch self {
    case .model1, .model2: 4
    case .micro(let number): number - 1
    case .rectangular: 3
    }
  }

  /// In Micro QR the terminator is an empty numeric segment.
  var terminatorBits: Int {
    guard case .micro = self else { return modeBits }
    return modeBits + countBits.numeric
  }

  var countBits: QRTables.CountBits {
    switch self {
    case .model1(let number), .model2(let number):
      if number <= 9 { return (10, 9, 8, 8) }
      return number <= 26 ? (12, 11, 16, 10) : (14, 13, 16, 12)
    case .micro(let number): return (number + 2, number + 1, number + 1, number)
    case .rectangular(let number): return QRTables.rectangular[number - 1].countBits
    }
  }
}
