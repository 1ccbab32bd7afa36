extension BarcodeContent.Contact {
  /// What follows `MECARD:`. Nil if it has nothing that is read here.
  init?(mecard text: Scalars) {
    guard let fields = TaggedFields(text) else { return nil }
    func parts(_ escaped: Scalars) -> [Scalars] { escaped.splitUnescaped(at: ",").map(TaggedFields.unescape) }
    func values(_ tag: String) -> [String] { fields.all(tag).compactMap(\.trimmed.nonEmpty) }
    self.init()
    // Only "last,first" has a meaning; a name with more commas stays whole.
    let names = fields.escaped("N").first.map(parts) ?? []
    let sounds = fields.escaped("SOUND").first.map(parts) ?? []
    name = Name(
      parts: names.count == 2 ? names : [fields["N"] ?? []], formatted: nil,
      pronunciation: sounds.indices.map(sounds.part).joinedAsWords)
    (nickname, organization) = (values("NICKNAME").first, values("ORG").first)
    (title, note) = (values("TITLE").first, values("NOTE").first)
    birthday = values("BDAY").first.flatMap(BarcodeContent.Day.init)
    phones = (values("TEL") + values("TEL-AV")).map { Entry($0, kind: nil) }
    emails = values("EMAIL").map { Entry($0, kind: nil) }
    addresses = fields.escaped("ADR").map(parts).compactMap {
      Address(parts: $0, kind: nil, isStructured: $0.count == 7)
    }
    urls = values("URL")
    if self == Self() { return nil }
  }
}
