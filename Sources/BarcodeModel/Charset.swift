import Glibc

/// Turns bytes in a named character set into text.
package enum Charset {
  /// With no name, UTF-8 if valid and else Windows-1252, as mail programs write.
  static func decode(_ bytes: [UInt8], mimeName: String?) -> String? {
    guard let mimeName else {
      return String(validating: bytes, as: UTF8.self) ?? decode(bytes, from: "CP1252")
    }
    // The lines around the value are ASCII, so a label of UTF-16 is false.
    guard let encoding = TextEncoding(name: mimeName), !encoding.name.hasPrefix("UTF-16") else { return nil }
    return encoding.decode(bytes)
  }

  /// Every byte is valid in Latin-1, and is its own code point.
  package static func latin1(_ bytes: [UInt8]) -> String {
    String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }

  /// Nil if the bytes are not valid in that encoding. Wraps `iconv`.
  package static func decode(_ bytes: [UInt8], from encoding: String) -> String? {
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else { return nil }
    defer { iconv_close(converter) }
    var source = bytes.map(CChar.init(truncatingIfNeeded:))
    var target = [CChar](repeating: 0, count: 4 * bytes.count + 4)
    var (unread, room) = (source.count, target.count)
    let isValid = source.withUnsafeMutableBufferPointer { source in
      target.withUnsafeMutableBufferPointer { target in
        var (from, to) = (source.baseAddress, target.baseAddress)
        // The second call gives up a last letter that was held back in case an accent followed.
        return iconv(converter, &from, &unread, &to, &room) != -1
          && iconv(converter, nil, nil, &to, &room) != -1
      }
    }
    return isValid
      ? String(decoding: target.dropLast(room).map(UInt8.init(truncatingIfNeeded:)), as: UTF8.self) : nil
  }
}
