/// The five code sets of Aztec's bit stream.
enum AztecMode {
  case upper, lower, mixed, punctuation, digit

  /// What a code stands for.
  enum Meaning {
    case character(UInt8)
    case pair(UInt8, UInt8)
    case latch(AztecMode)
    case shift(AztecMode)
    case byteShift
    /// FLG(n): FNC1 or an ECI.
    case flag
  }

  var codeBits: Int { self == .digit ? 4 : 5 }

  /// By code.
  var meanings: [Meaning] {
    switch self {
    case .upper: Self.upperSet
    case .lower: Self.lowerSet
    case .mixed: Self.mixedSet
    case .punctuation: Self.punctuationSet
    case .digit: Self.digitSet
    }
  }

  private static let upperSet: [Meaning] = set(
    [.shift(.punctuation)], " ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    [.latch(.lower), .latch(.mixed), .latch(.digit), .byteShift])
  private static let lowerSet: [Meaning] = set(
    [.shift(.punctuation)], " abcdefghijklmnopqrstuvwxyz",
    [.shift(.upper), .latch(.mixed), .latch(.digit), .byteShift])
  private static let mixedSet: [Meaning] = set(
    [.shift(.punctuation)],
    " \u{1}\u{2}\u{3}\u{4}\u{5}\u{6}\u{7}\u{8}\t\n\u{b}\u{c}\r\u{1b}\u{1c}\u{1d}\u{1e}\u{1f}@\\^_`|~\u{7f}",
    [.latch(.lower), .latch(.upper), .latch(.punctuation), .byteShift])
  private static let punctuationSet: [Meaning] = set(
    [.flag, .character(0x0d), .pair(0x0d, 0x0a)] + ".,:".utf8.map { .pair($0, UInt8(ascii: " ")) },
    "!\"#$%&'()*+,-./:;<=>?[]{}", [.latch(.upper)])
  private static let digitSet: [Meaning] = set(
    [.shift(.punctuation)], " 0123456789,.", [.latch(.upper), .shift(.upper)])

  private static func set(_ first: [Meaning], _ characters: String, _ last: [Meaning]) -> [Meaning] {
    first + characters.utf8.map(Meaning.character) + last
  }
}
