import BarcodeModel

/// Turns a payload into text by one rule, whichever decoder read it.
package enum PayloadText {
  /// The character sets by their ECI numbers. Encoders label the wider Chinese and Korean sets as 29 and 30.
  private static let encodings: [Int: TextEncoding] = {
    var names: [Int: String] = [
      0: "CP437", 2: "CP437", 20: "CP932", 21: "CP1250", 22: "CP1251", 23: "CP1252", 24: "CP1256",
      25: "UTF-16BE", 26: "UTF-8", 27: "ASCII", 28: "BIG5", 29: "GB18030", 30: "CP949", 31: "CP936",
      32: "GB18030", 33: "UTF-16LE", 34: "UTF-32BE", 35: "UTF-32LE", 170: "ASCII",
    ]
    for eci in 4...18 { names[eci] = "ISO-8859-\(eci - 2)" }
    return names.compactMapValues(TextEncoding.init(name:))
  }()

  /// A payload as text, and the character set that had to be assumed for it, if any.
  package struct Reading: Equatable {
    package var text: String
    package var assumedCharset: String?
  }

  private static let latin1ECIs: Set<Int> = [1, 3]
  /// This marks binary data. Only the numbers below it are kept for character sets.
  private static let binaryECI: Int = 899

  /// Bytes that declare no character set.
  package static func decode(_ bytes: [UInt8]) -> Reading {
    if let text = String(validating: bytes, as: UTF8.self) { return Reading(text: text) }
    if isPlainlyShiftJIS(bytes), let text = Charset.decode(bytes, from: "CP932") {
      return Reading(text: text, assumedCharset: "Shift_JIS")
    }
    return assumingLatin1(bytes)
  }

  static func decode(_ payload: Payload) -> Reading {
    let segments = payload.segments
    if segments.contains(where: { $0.charset.eci != nil }) {
      let readings = segments.map { segment in
        let eci = segment.charset.eci ?? segment.charset.impliedECI
        return eci.map { declared(segment.bytes, eci: $0) } ?? assumingLatin1(segment.bytes)
      }
      return Reading(
        text: readings.map(\.text).joined(), assumedCharset: readings.compactMap(\.assumedCharset).first)
    }
    // QR's Kanji or Hanzi mode gives away the encoding of the bytes around it too.
    guard String(validating: payload.bytes, as: UTF8.self) == nil,
      let eci = segments.lazy.compactMap(\.charset.impliedECI).first
    else { return decode(payload.bytes) }
    return declared(payload.bytes, eci: eci)
  }

  /// By an ECI, or by QR's Kanji or Hanzi mode.
  static func declaresCharset(_ payload: Payload) -> Bool {
    payload.segments.contains { $0.charset.eci != nil || $0.charset.impliedECI != nil }
  }

  private static func declared(_ bytes: [UInt8], eci: Int) -> Reading {
    if latin1ECIs.contains(eci) { return Reading(text: Charset.latin1(bytes)) }
    if eci >= binaryECI { return assumingLatin1(bytes) }
    return Reading(text: Charset.decode(bytes, declared: encodings[eci]))
  }

  /// ASCII reads the same in any set that a symbol could have meant, so it assumes nothing.
  private static func assumingLatin1(_ bytes: [UInt8]) -> Reading {
    let isASCII = bytes.allSatisfy(Unicode.UTF8.isASCII)
    return Reading(text: Charset.latin1(bytes), assumedCharset: isASCII ? nil : "ISO-8859-1")
  }

  /// Latin-1 text has no bytes from 0x80 to 0x9f, and Japanese nearly always does. A stray Windows
  /// quotation mark is in that range too, so there must also be two double-byte characters in a row.
  /// Half-width katakana lie among Latin-1's signs and capitals, which never come five in a row mixed.
  private static func isPlainlyShiftJIS(_ bytes: [UInt8]) -> Bool {
    let katakana = bytes.split { !(0xa6...0xdf).contains($0) }.contains { run in
      Set(run).count >= 4 && run.count >= 5 && run.contains { $0 < 0xc0 } && run.contains { $0 >= 0xc0 }
    }
    var run = 0
    var longestRun = 0
    var index = 0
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
}

extension Payload.Segment.Charset {
  fileprivate var eci: Int? { if case .eci(let number) = self { number } else { nil } }

  fileprivate var impliedECI: Int? {
    switch self {
    case .kanji: 20
    case .hanzi: 29
    case .undeclared, .eci: nil
    }
  }
}
