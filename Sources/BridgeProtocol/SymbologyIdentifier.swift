/// The "AIM prefix" of ISO/IEC 15424, such as `]d2`, with which a hand scanner says what it has read.
struct SymbologyIdentifier: CustomStringConvertible {
  static let length: Int = 3

  /// Names the symbology.
  let code: Character
  /// Names its options.
  let modifier: Character

  /// Nil unless the text begins with one.
  init?(startOf text: some Collection<UInt8>) {
    let head = text.prefix(Self.length).map { Character(Unicode.Scalar($0)) }
    guard head.count == Self.length, head[0] == "]", head[1].isASCII, head[1].isLetter, head[2].isHexDigit
    else { return nil }
    code = head[1]
    modifier = head[2]
  }

  var description: String { "]\(code)\(modifier)" }

  /// Nil for a symbology that the camera does not read. Where several share a code, it is the usual one.
  var format: BarcodeFormat? {
    switch code {
    case "A": .code39
    // The other modifiers are Telepen's numeric modes, and the camera reads it as ASCII.
    case "B": modifier == "0" ? .telepen : nil
    case "C": .code128
    // 1 and 2 are add-ons by themselves.
    case "E": "034".contains(modifier) ? .ean13 : nil
    case "F": .codabar
    case "G": .code93
    case "I": .itf
    case "L": "345".contains(modifier) ? .microPDF417 : .pdf417
    case "M": .msi
    case "Q": .qr
    case "S": .industrial2of5
    case "U": .maxiCode
    case "d": .dataMatrix
    // The other modifiers continue an earlier message.
    case "e": modifier == "0" ? .dataBarExpanded : nil
    case "z": .aztec
    default: nil
    }
  }

  /// Whether the symbol has FNC1 in the first position.
  var isGS1: Bool { isAmong(["C": "1", "J": "14", "L": "3", "Q": "34", "d": "25", "e": "0", "z": "14"]) }

  /// Whether a backslash and six digits stand for an ECI, and two backslashes for one.
  var escapesECIs: Bool { isAmong(["J": "345", "L": "1", "Q": "246", "U": "23", "d": "456", "z": "3459AB"]) }

  /// Whether the scanner has verified the symbol's check character, and left it out.
  var omitsCheck: Bool { isAmong(["A": "37", "I": "3", "M": "1"]) }

  /// Whether the scanner has read a Code 39's pairs as full ASCII.
  var isFullASCII: Bool { isAmong(["A": "457"]) }

  private func isAmong(_ modifiers: [Character: String]) -> Bool {
    modifiers[code]?.contains(modifier) ?? false
  }
}
