/// Undoes the bracketed form in which zxing-cpp 1.4 gives DataBar Expanded.
enum GS1Display {
  /// The first two digits of the identifiers whose length is fixed for good, and that need no separator.
  private static let fixedLength: Set<Int> = Set(0...4).union(11...20).union(31...36).union([41])
  private static let separator: UInt8 = 0x1d

  static func elementStrings(from display: [UInt8]) -> [UInt8] {
    var data: [UInt8] = []
    var needsSeparator = false
    var rest = display[...]
    while let byte = rest.popFirst() {
      let digits = rest.prefix { (UInt8(ascii: "0")...UInt8(ascii: "9")).contains($0) }
      guard byte == UInt8(ascii: "("), (2...4).contains(digits.count),
        rest.dropFirst(digits.count).first == UInt8(ascii: ")")
      else {
        data.append(byte)
        continue
      }
      if needsSeparator { data.append(separator) }
      data += digits
      needsSeparator = !fixedLength.contains(
        digits.prefix(2).reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) })
      rest = rest.dropFirst(digits.count + 1)
    }
    return data
  }
}
