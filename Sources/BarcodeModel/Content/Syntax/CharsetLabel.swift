/// What the `CHARSET` of a vCard's or an iCalendar's line says of its value's bytes.
struct CharsetLabel {
  /// Labels that name no particular set. "ANSI" is whichever the writer's Windows had.
  private static let vagueNames: Set<String> = ["", "ANSI"]

  /// Nil if the label's set is not a known one.
  private let set: TextEncoding?

  /// Nil if the label says nothing, or the bytes show it to be false. `name` is in capitals.
  init?(name: String, on bytes: [UInt8]) {
    set = TextEncoding(name: name)
    guard let set else {
      if Self.vagueNames.contains(name) || String(validating: bytes, as: UTF8.self) != nil { return nil }
      return
    }
    // The lines around the value are ASCII, so a label of UTF-16 is false.
    if case .units = set.layout { return nil }
    if set.decode(bytes) == nil, set.isInstalled { return nil }
  }

  /// Bytes with no label: UTF-8 if valid and else Windows-1252, as mail programs write.
  static func decodeUnlabelled(_ bytes: [UInt8]) -> String {
    String(validating: bytes, as: UTF8.self) ?? Charset.decode(bytes, declared: TextEncoding(name: "CP1252"))
  }

  func decode(_ bytes: [UInt8]) -> String { Charset.decode(bytes, declared: set) }
}
