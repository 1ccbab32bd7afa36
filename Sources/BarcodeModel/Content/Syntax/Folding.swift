/// The line breaks of a vCard or an iCalendar, whose writers fold long lines.
enum Folding {
  /// Longest first. A file whose line ends were converted twice has the first.
  private static let lineEnds: [String] = ["\r\r\n", "\r\n", "\n", "\r"]
  /// A line end with the blank that continues the line, or after quoted-printable's soft break.
  private static let folds: [[UInt8]] = lineEnds.flatMap { [$0 + " ", $0 + "\t", "=" + $0] }.map {
    Array($0.utf8)
  }

  /// The lines as written, without empty ones before a continuation.
  static func physicalLines(of text: Scalars) -> [Scalars] {
    var rest = text
    var lines: [Scalars] = []
    while !rest.isEmpty {
      let line = rest.take { !$0.isLineBreak }
      while line.first?.isBlank == true, lines.last?.isEmpty == true { lines.removeLast() }
      lines.append(line)
      let lineEnd = lineEnds.first { rest.starts(with: $0.unicodeScalars) }
      rest = rest.dropFirst(lineEnd?.utf8.count ?? 0)
    }
    return lines
  }

  /// The text of a UTF-8 payload that was folded inside characters, without those folds. Nil for any other.
  ///
  /// Writers count a line's length in bytes, so RFC 5545 and RFC 6350 ask readers to expect this.
  static func rejoiningCharacters(in bytes: [UInt8]) -> Scalars? {
    var joined: [UInt8] = []
    for byte in bytes {
      if UTF8.isContinuation(byte), let fold = folds.first(where: { joined.suffix($0.count) == $0[...] }) {
        joined.removeLast(fold.count)
      }
      joined.append(byte)
    }
    guard joined.count < bytes.count, let text = String(validating: joined, as: UTF8.self) else { return nil }
    return Scalars(text)
  }
}
