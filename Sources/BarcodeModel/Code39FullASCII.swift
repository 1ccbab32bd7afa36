/// Full ASCII Code 39, in which `$`, `%`, `/` and `+` each shift the letter that follows.
package enum Code39FullASCII {
  /// What `%A` to `%Z` stand for.
  private static let percentPairs: [UInt8] = Array(
    "\u{1b}\u{1c}\u{1d}\u{1e}\u{1f};<=>?[\\]^_{|}~\u{7f}\0@`\u{7f}\u{7f}\u{7f}".utf8)

  /// Nil if a shift character is not part of a valid pair.
  package static func decode(_ literal: [UInt8]) -> [UInt8]? {
    var decoded: [UInt8] = []
    var rest = literal[...]
    while let byte = rest.popFirst() {
      guard "$%/+".utf8.contains(byte) else {
        decoded.append(byte)
        continue
      }
      guard let letter = rest.popFirst(), (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(letter) else {
        return nil
      }
      switch Unicode.Scalar(byte) {
      case "$": decoded.append(letter - 0x40)
      case "+": decoded.append(letter + 0x20)
      case "%": decoded.append(percentPairs[Int(letter - UInt8(ascii: "A"))])
      default: decoded.append(letter - 0x20)
      }
    }
    return decoded
  }
}
