import Glibc

/// Turns bytes in a named character set into text.
package enum Charset {
  /// iconv's names for the sets that a payload may name. No other name from outside reaches iconv.
  private static let mimeNames: [String: String] = {
    var names = [
      "SHIFT_JIS": "CP932", "SHIFT-JIS": "CP932", "SJIS": "CP932", "GB2312": "GBK", "UTF8": "UTF-8",
    ]
    let same = ["UTF-8", "US-ASCII", "EUC-JP", "EUC-KR", "GBK", "GB18030", "BIG5", "KOI8-R", "KOI8-U"]
    for name in same + (1...16).map({ "ISO-8859-\($0)" }) { names[name] = name }
    for page in 1250...1258 { names["WINDOWS-\(page)"] = "CP\(page)" }
    return names
  }()

  /// With no name, UTF-8 if valid and else Windows-1252, as mail programs write. Names are in capitals.
  static func decode(_ bytes: [UInt8], mimeName: String?) -> String? {
    guard let mimeName else {
      return String(validating: bytes, as: UTF8.self) ?? decode(bytes, from: "CP1252")
    }
    return mimeNames[mimeName].flatMap { decode(bytes, from: $0) }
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
