/// A character set, for payloads that declare none.
public struct TextEncoding: Hashable, Sendable, CustomStringConvertible {
  /// How a set's characters lie in bytes.
  enum Layout: Equatable {
    case singleByte
    /// ASCII stands for itself, and other characters may take several bytes.
    case multiByte
    /// Code units of several bytes, also for ASCII.
    case units(size: Int)
  }

  /// The set's name for iconv, then its other usual names. No other name from outside reaches iconv.
  /// Text that is labelled with one of the East Asian sets is often in the wider one that grew from it.
  private static let multiByteSets: [[String]] = [
    ["UTF-8"], ["CP932", "Shift_JIS", "SJIS", "Windows-31J", "Windows-932", "MS932"], ["EUC-JP"],
    ["GB18030", "GBK", "GB2312", "EUC-CN"], ["CP936", "Windows-936"],
    ["BIG5", "CP950", "Windows-950"], ["BIG5-HKSCS"],
    ["CP949", "EUC-KR", "UHC", "Windows-949", "KS_C_5601-1987"],
  ]
  private static let unitSizes: [String: Int] = ["UTF-16BE": 2, "UTF-16LE": 2, "UTF-32BE": 4, "UTF-32LE": 4]

  /// Every known set, by its names.
  private static let sets: [[String]] = {
    var sets: [[String]] = multiByteSets + unitSizes.keys.map { [$0] }
    sets += [
      ["US-ASCII", "ASCII"], ["CP874", "Windows-874", "TIS-620"], ["KOI8-R"], ["KOI8-U"],
      ["MACINTOSH", "MacRoman"],
    ]
    let latinNumbers: [Int: Int] = [1: 1, 2: 2, 3: 3, 4: 4, 9: 5, 10: 6, 13: 7, 14: 8, 15: 9, 16: 10]
    // There is no part 12.
    for part in 1...16 where part != 12 {
      let latinName: [String] = latinNumbers[part].map { ["Latin-\($0)"] } ?? []
      sets.append(["ISO-8859-\(part)"] + latinName)
    }
    for page in 1250...1258 { sets.append(["CP\(page)", "Windows-\(page)"]) }
    for page in [437, 850, 852, 866] { sets.append(["CP\(page)", "IBM\(page)"]) }
    return sets
  }()

  private static let iconvNames: [[UInt8]: String] = Dictionary(
    uniqueKeysWithValues: sets.flatMap { names in names.map { (key(for: $0), names[0]) } })
  private static let longestNameBytes: Int = 32

  static var all: [TextEncoding] { sets.compactMap { TextEncoding(name: $0[0]) } }

  /// The set's name as iconv knows it, which ``init(name:)`` takes too.
  public let name: String

  /// A set by a usual name, such as `GBK`, `Shift_JIS`, `windows-1251` or `ISO-8859-2`. Case, spaces,
  /// hyphens and underscores are ignored.
  public init?(name: String) {
    guard name.utf8.count <= Self.longestNameBytes, let known = Self.iconvNames[Self.key(for: name)] else {
      return nil
    }
    self.name = known
  }

  public var description: String { name }

  var layout: Layout {
    if let size = Self.unitSizes[name] { return .units(size: size) }
    return Self.multiByteSets.contains { $0[0] == name } ? .multiByte : .singleByte
  }

  /// Whether this machine's iconv has the set. Some distributions package the rarer ones apart.
  package var isInstalled: Bool { decode([]) != nil }

  /// Nil if the bytes are not valid in this set.
  package func decode(_ bytes: [UInt8]) -> String? { Charset.decode(bytes, from: name) }

  private static func key(for name: String) -> [UInt8] {
    name.uppercased().utf8.filter { !"-_ ".utf8.contains($0) }
  }
}

extension Barcode {
  /// The same symbol with its text read in `charset`, unless it declares a set or is valid UTF-8.
  /// Bytes that are not valid in that set are read as Latin-1, which loses none.
  package func transcribed(from charset: TextEncoding) -> Barcode {
    guard !declaresCharset, String(validating: bytes, as: UTF8.self) == nil else { return self }
    var copy = self
    let decoded = charset.decode(bytes)
    copy.text = decoded ?? Charset.latin1(bytes)
    copy.assumedCharset = decoded == nil ? "ISO-8859-1" : charset.name
    return copy
  }
}
