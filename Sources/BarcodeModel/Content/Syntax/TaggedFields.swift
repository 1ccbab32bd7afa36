/// The `TAG:value;TAG:value;;` syntax of MECARD, MEBKM, MATMSG and WIFI.
struct TaggedFields {
  /// Tags are in capitals, and values keep their escapes.
  private var fields: [(tag: String, value: Scalars)] = []

  /// Nil if a field has no tag. That is the mark of an unescaped semicolon, which has cut a value short.
  init?(_ text: Scalars) {
    for field in text.splitUnescaped(at: ";") where !field.trimmed.isEmpty {
      guard let (tag, value) = field.drop(while: \.isBlank).cut(at: ":"), !tag.isEmpty,
        tag.allSatisfy({ $0.isAlphanumeric || $0 == "-" })
      else { return nil }
      fields.append((tag.keyword, value))
    }
  }

  /// The values under a tag that are not empty, with their escapes.
  func escaped(_ tag: String) -> [Scalars] {
    fields.filter { $0.tag == tag && !$0.value.isEmpty }.map(\.value)
  }

  func all(_ tag: String) -> [Scalars] { escaped(tag).map(Self.unescape) }

  subscript(tag: String) -> Scalars? { escaped(tag).first.map(Self.unescape) }

  static func unescape(_ value: Scalars) -> Scalars { value.unescaping(#"\;,:""#) }
}
