extension BarcodeContent.Contact {
  /// The first card of a vCard 2.1, 3.0 or 4.0 file. Nil if it has nothing that is read here.
  init?(vCard lines: [ContentLine]) {
    guard lines.first?.marks("BEGIN", of: "VCARD") == true, let card = lines.component("VCARD") else {
      return nil
    }
    self.init()
    name = Name(
      parts: card.named("N").first?.components ?? [], formatted: card.text("FN"),
      pronunciation: Self.pronunciation(in: card))
    let units = card.named("ORG").first?.components ?? []
    (organization, department) = (units.part(0), units.part(1))
    (nickname, title, note) = (card.text("NICKNAME"), card.text("TITLE"), card.text("NOTE"))
    // Apple writes a birthday with no year under a filler year, and says so.
    birthday = card.named("BDAY").first { $0.parameter("X-APPLE-OMIT-YEAR") == nil }?.text
      .flatMap { BarcodeContent.Day(iso: Scalars($0).halves(at: "T").head) }
    phones = card.named("TEL").compactMap { Self.entry($0, scheme: "TEL:", kind: Self.phoneKind(of: $0)) }
    emails = card.named("EMAIL").compactMap { Self.entry($0, scheme: "MAILTO:", kind: Self.place(of: $0)) }
    // Some cards file a chat handle here, as `service:name`.
    emails.removeAll { $0.value.unicodeScalars.contains(":") }
    addresses = card.named("ADR").compactMap { line in
      let parts = line.components
      // Writers drop the last parts when they are empty; with fewer than five, places mean nothing.
      return Address(parts: parts, kind: Self.place(of: line), isStructured: (5...7).contains(parts.count))
    }
    urls = card.named("URL").compactMap(\.text)
    if self == Self() { return nil }
  }

  private static func entry(_ line: ContentLine, scheme: String, kind: Kind?) -> Entry? {
    guard let text = line.text else { return nil }
    guard let uri = Scalars(text).after(scheme) else { return Entry(text, kind: kind) }
    return uri.percentDecoded?.nonEmpty.map { Entry($0, kind: kind) }
  }

  private static func phoneKind(of line: ContentLine) -> Kind? {
    let types = line.types
    if types.contains("FAX") { return .fax }
    return types.isDisjoint(with: ["CELL", "MOBILE", "IPHONE"]) ? place(of: line) : .mobile
  }

  private static func place(of line: ContentLine) -> Kind? {
    line.types.contains("WORK") ? .work : line.types.contains("HOME") ? .home : nil
  }

  private static func pronunciation(in card: [ContentLine]) -> String? {
    // Any other SOUND is a recording.
    let kana = card.named("SOUND").first { $0.types.contains("X-IRMC-N") }?.components ?? []
    return kana.indices.map(kana.part).joinedAsWords
      ?? ["FIRST", "MIDDLE", "LAST"].map { card.text("X-PHONETIC-\($0)-NAME") }.joinedAsWords
  }
}
