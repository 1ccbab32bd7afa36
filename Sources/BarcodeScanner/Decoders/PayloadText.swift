import BarcodeModel

/// Turns a payload into text by one rule, whichever decoder read it.
enum PayloadText {
  /// iconv's names for the ECI numbers of character sets.
  private static let encodings: [Int: String] = [
    0: "CP437", 2: "CP437", 20: "CP932", 21: "CP1250", 22: "CP1251", 23: "CP1252", 24: "CP1256",
    25: "UTF-16BE",
    26: "UTF-8", 28: "BIG5", 29: "GB2312", 30: "EUC-KR", 31: "GBK", 32: "GB18030", 33: "UTF-16LE",
    34: "UTF-32BE",
    35: "UTF-32LE",
  ].merging((4...18).map { ($0, "ISO-8859-\($0 - 2)") }) { first, _ in first }

  /// - Parameters:
  ///   - withECI: The payload in the ECI protocol's form, or empty if it declares none.
  ///   - byMode: The payload as Latin-1, except where the symbol itself says Kanji or Hanzi.
  static func decode(_ bytes: [UInt8], withECI: [UInt8] = [], byMode: String? = nil) -> String {
    if !withECI.isEmpty { return segments(of: withECI).map { declared($0.bytes, eci: $0.eci) }.joined() }
    if let text = String(validating: bytes, as: UTF8.self) { return text }
    let latin = latin1(bytes)
    let hasKanjiMode = byMode.map { $0.unicodeScalars.contains { $0.value > 0xff } } ?? false
    if hasKanjiMode, let byMode, !byMode.unicodeScalars.contains(where: { (0x80...0xff).contains($0.value) })
    {
      return byMode
    }
    return (hasKanjiMode || isPlainlyShiftJIS(bytes) ? Charset.decode(bytes, from: "CP932") : nil) ?? latin
  }

  private static func declared(_ bytes: [UInt8], eci: Int) -> String {
    encodings[eci].flatMap { Charset.decode(bytes, from: $0) }
      ?? (eci == 26 ? String(decoding: bytes, as: UTF8.self) : latin1(bytes))
  }

  /// After a three-byte identifier, a backslash and six digits switch the ECI, and two stand for one.
  private static func segments(of marked: [UInt8]) -> [(eci: Int, bytes: [UInt8])] {
    let backslash = UInt8(ascii: "\\")
    var segments: [(eci: Int, bytes: [UInt8])] = [(3, [])]
    var rest = marked.dropFirst(3)
    while let byte = rest.popFirst() {
      if byte == backslash, rest.first != backslash,
        let eci = Int(String(decoding: rest.prefix(6), as: UTF8.self))
      {
        segments.append((eci, []))
        rest = rest.dropFirst(6)
      } else {
        segments[segments.count - 1].bytes.append(byte)
        if byte == backslash { rest = rest.dropFirst() }
      }
    }
    return segments
  }

  /// Latin-1 text has no bytes from 0x80 to 0x9f, and Japanese nearly always does. A stray Windows
  /// quotation mark is in that range too, so there must also be two double-byte characters in a row.
  /// Half-width katakana lie among Latin-1's signs and capitals, which never come five in a row mixed.
  private static func isPlainlyShiftJIS(_ bytes: [UInt8]) -> Bool {
    let katakana = bytes.split { !(0xa6...0xdf).contains($0) }.contains { run in
      Set(run).count >= 4 && run.count >= 5 && run.contains { $0 < 0xc0 } && run.contains { $0 >= 0xc0 }
    }
    var (run, longestRun, index) = (0, 0, 0)
    while index < bytes.count {
      let byte = bytes[index]
      if byte < 0x20, !"\t\r\n".utf8.contains(byte) { return false }
      let isLead = (0x81...0x9f).contains(byte) || (0xe0...0xef).contains(byte)
      run = isLead ? run + 1 : 0
      longestRun = max(longestRun, run)
      index += isLead ? 2 : 1
    }
    return katakana || (longestRun >= 2 && bytes.contains { (0x80...0x9f).contains($0) })
  }

  private static func latin1(_ bytes: [UInt8]) -> String {
    String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }
}
