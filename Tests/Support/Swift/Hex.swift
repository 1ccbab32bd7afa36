extension [UInt8] {
  /// Takes pairs of hexadecimal digits, with any spaces between them.
  public init(hex: some StringProtocol) {
    let digits = hex.filter { !$0.isWhitespace }.map(\.hexDigitValue)
    let values = digits.compactMap(\.self)
    precondition(values.count == digits.count && values.count.isMultiple(of: 2), "not hexadecimal: \(hex)")
    self = stride(from: 0, to: values.count, by: 2).map { UInt8(values[$0] << 4 | values[$0 + 1]) }
  }

  public var hex: String { map { ($0 < 16 ? "0" : "") + String($0, radix: 16) }.joined() }
}
