extension BarcodeContent {
  /// A business card.
  public struct Contact: Equatable, Sendable {
    /// What a number or an address is for. The raw value is the name on the wire.
    public enum Kind: String, Sendable { case work, home, mobile, fax }

    /// A person's name, in as many parts as the card gives.
    public struct Name: Equatable, Sendable {
      /// The whole name: the card's own, or else its parts in Western order.
      public var formatted: String?
      public var prefix, first, middle, last, suffix: String?
      /// How to say it, such as the kana of a Japanese name.
      public var pronunciation: String?

      package init() {}
    }

    /// A telephone number or an e-mail address.
    public struct Entry: Equatable, Sendable {
      public var value: String
      public var kind: Kind?

      package init(_ value: String, kind: Kind?) { (self.value, self.kind) = (value, kind) }
    }

    /// A postal address.
    public struct Address: Equatable, Sendable {
      /// The parts that are not empty, in order.
      public var lines: [String]
      public var kind: Kind?
      /// Nil unless the card tells the parts apart.
      public var poBox, extended, street, city, region, postalCode, country: String?

      package init(lines: [String], kind: Kind?) { (self.lines, self.kind) = (lines, kind) }
    }

    public var name: Name?
    public var nickname, organization, department: String?
    /// The job title.
    public var title: String?
    public var note: String?
    public var birthday: Day?
    public var phones: [Entry] = []
    public var emails: [Entry] = []
    public var addresses: [Address] = []
    public var urls: [String] = []

    package init() {}
  }
}

extension BarcodeContent.Contact.Name {
  /// Takes the parts in vCard's order: last, first, middle, prefix, suffix. Nil if all is empty.
  init?(parts: [Scalars], formatted: String?, pronunciation: String?) {
    self.init()
    // A name in one piece is a whole name, not a surname.
    if parts.count > 1 {
      (last, first, middle) = (parts.part(0), parts.part(1), parts.part(2))
      (prefix, suffix) = (parts.part(3), parts.part(4))
    }
    self.formatted = formatted ?? [3, 1, 2, 0, 4].map(parts.part).joinedAsWords
    self.pronunciation = pronunciation
    if self == Self() { return nil }
  }
}

extension BarcodeContent.Contact.Address {
  /// Nil if every part is empty.
  init?(parts: [Scalars], kind: BarcodeContent.Contact.Kind?, isStructured: Bool) {
    let lines = parts.flatMap { $0.split(whereSeparator: \.isLineBreak) }.compactMap(\.trimmed.nonEmpty)
    if lines.isEmpty { return nil }
    self.init(lines: lines, kind: kind)
    guard isStructured else { return }
    (poBox, extended, street, city) = (parts.part(0), parts.part(1), parts.part(2), parts.part(3))
    (region, postalCode, country) = (parts.part(4), parts.part(5), parts.part(6))
  }
}

extension [String?] {
  /// Those that are there, with spaces between. Nil if none is.
  var joinedAsWords: String? {
    let words = compactMap(\.self)
    return words.isEmpty ? nil : words.joined(separator: " ")
  }
}
