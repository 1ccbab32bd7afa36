extension Scalars {
  /// Splits at each `delimiter` that no backslash protects. The parts keep their escapes.
  func splitUnescaped(at delimiter: Unicode.Scalar) -> [Scalars] {
    var (parts, start, isEscaped) = ([Scalars](), startIndex, false)
    for index in indices {
      if self[index] == delimiter, !isEscaped {
        parts.append(self[start..<index])
        start = index + 1
      }
      isEscaped = self[index] == "\\" && !isEscaped
    }
    return parts + [self[start...]]
  }

  /// Drops the backslash before each of `specials`, where `n` and `N` stand for a line break.
  /// Any other backslash stays, since many writers do not escape their own.
  func unescaping(_ specials: String) -> Scalars {
    var (rest, plain) = (self, Scalars())
    while let scalar = rest.popFirst() {
      if scalar == "\\", let next = rest.first, next.isOne(of: specials) {
        plain.append(next.isOne(of: "nN") ? "\n" : next)
        rest = rest.dropFirst()
      } else {
        plain.append(scalar)
      }
    }
    return plain
  }

  /// The text as UTF-8, with each `marker` and two hex digits as one byte. Any other marker stays.
  /// - Parameter areBytes: Whether the scalars stand for bytes, and so need no encoding.
  func bytes(hexAfter marker: Unicode.Scalar, areBytes: Bool = false) -> [UInt8] {
    var (rest, bytes) = (self, [UInt8]())
    while let scalar = rest.popFirst() {
      if scalar == marker, let high = rest.first?.hexValue, let low = rest.dropFirst().first?.hexValue {
        bytes.append(high << 4 | low)
        rest = rest.dropFirst(2)
      } else if areBytes {
        bytes.append(UInt8(truncatingIfNeeded: scalar.value))
      } else {
        bytes += UTF8.encode(scalar) ?? UTF8.encodedReplacementCharacter
      }
    }
    return bytes
  }

  /// Nil if the escapes do not spell UTF-8.
  var percentDecoded: Scalars? { String(validating: bytes(hexAfter: "%"), as: UTF8.self).map { Scalars($0) } }

  /// The pairs of a URI's query, with names in capitals and values still escaped.
  var queryItems: [(name: String, value: Scalars)] {
    split(separator: "&").map { $0.halves(at: "=") }.map { ($0.head.keyword, $0.tail) }
  }
}
