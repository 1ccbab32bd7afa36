/// Turns bytes in a named character set into text.
package enum Charset {
  /// Stands for bytes whose meaning is not known.
  private static let replacement: String = "\u{fffd}"

  /// Loads the module of every known set, for a process that is about to lose its access to files. Keep the result:
  /// iconv unloads a module that no converter uses.
  package static func loadAll() -> [AnyObject] { TextEncoding.all.compactMap { Iconv(from: $0.name) } }

  /// Every byte is valid in Latin-1, and is its own code point.
  package static func latin1(_ bytes: [UInt8]) -> String {
    String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }

  /// Nil if the bytes are not valid in that set, or this machine lacks it. `name` is iconv's.
  package static func decode(_ bytes: [UInt8], from name: String) -> String? {
    var rest = bytes[...]
    let text = Iconv(from: name)?.takeText(from: &rest)
    return rest.isEmpty ? text : nil
  }

  /// Bytes that are declared to be in a set, which is nil if it is not a known one. They are never read as
  /// another: U+FFFD stands for what is not valid, and for all but ASCII if the set cannot be converted.
  package static func decode(_ bytes: [UInt8], declared set: TextEncoding?) -> String {
    if set?.name == "UTF-8" { return String(decoding: bytes, as: UTF8.self) }
    let layout = set?.layout ?? .multiByte
    let converter = set.flatMap { Iconv(from: $0.name) }
    var rest = bytes[...]
    var text = ""
    while true {
      text += converter?.takeText(from: &rest) ?? takeASCII(from: &rest, in: layout)
      if rest.isEmpty { return text }
      text += replacement
      rest = rest.dropFirst(faultLength(at: rest, in: layout))
    }
  }

  private static func takeASCII(from bytes: inout ArraySlice<UInt8>, in layout: TextEncoding.Layout) -> String
  {
    if case .units = layout { return "" }
    let ascii = bytes.prefix(while: Unicode.ASCII.isASCII)
    bytes = bytes.dropFirst(ascii.count)
    return String(decoding: ascii, as: UTF8.self)
  }

  /// The bytes from one that cannot be converted to the next that surely begins a character.
  private static func faultLength(at bytes: ArraySlice<UInt8>, in layout: TextEncoding.Layout) -> Int {
    switch layout {
    case .singleByte: return 1
    case .units(let size): return size
    case .multiByte:
      let length = 1 + bytes.dropFirst().prefix { !Unicode.ASCII.isASCII($0) }.count
      guard let next = bytes.dropFirst(length).first else { return length }
      // A character's last byte can be an ASCII letter or sign from "@" on, or in GB18030 a digit.
      let mayEndCharacter = next >= UInt8(ascii: "@") || Unicode.Scalar(next).isDigit
      return mayEndCharacter ? length + 1 : length
    }
  }
}
