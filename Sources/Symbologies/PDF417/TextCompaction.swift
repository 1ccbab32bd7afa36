/// The state of PDF417's text compaction, in which a codeword holds two values below 30.
struct TextCompaction {
  private enum Submode {
    case upper, lower, mixed, punctuation
  }

  private static let mixed: [UInt8] = Array("0123456789&\r\t,:#-.$/+%*=^".utf8)
  private static let punctuation: [UInt8] = Array(";<>@[\\]_`~!\r\t,:\n-.$/\"|*()?{}'".utf8)

  private var latched: Submode = .upper
  /// Holds for one value.
  private var shifted: Submode?

  mutating func read(_ codeword: Int, into builder: inout PayloadBuilder) {
    if let byte = character(codeword / 30) { builder.append(byte) }
    if let byte = character(codeword % 30) { builder.append(byte) }
  }

  /// A shift that comes just before a shift to bytes only fills its codeword.
  mutating func dropShift() { shifted = nil }

  private mutating func character(_ value: Int) -> UInt8? {
    let isShifted = shifted != nil
    let submode = shifted.take() ?? latched
    switch (submode, value) {
    case (.punctuation, 29): latched = .upper
    case (.punctuation, _): return Self.punctuation[value]
    case (.upper, ..<26): return UInt8(ascii: "A") + UInt8(value)
    case (.lower, ..<26): return UInt8(ascii: "a") + UInt8(value)
    case (.mixed, ..<25): return Self.mixed[value]
    case (_, 26): return UInt8(ascii: " ")
    case _ where isShifted: break
    case (.mixed, 25): latched = .punctuation
    case (.lower, 27): shifted = .upper
    case (_, 27): latched = .lower
    case (.mixed, 28): latched = .upper
    case (_, 28): latched = .mixed
    default: shifted = .punctuation
    }
    return nil
  }
}
