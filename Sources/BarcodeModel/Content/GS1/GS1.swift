extension BarcodeContent {
  /// GS1 data: values under application identifiers (AIs).
  public struct GS1: Equatable, Sendable {
    /// One AI with its value.
    public struct Element: Equatable, Sendable {
      /// Two to four digits.
      public var ai: String
      public var value: String
      /// The date that the value begins with, if its AI has one.
      public var date: Day?

      package init(ai: String, value: String, date: Day?) {
        (self.ai, self.value, self.date) = (ai, value, date)
      }
    }

    /// In the order of the payload.
    public var elements: [Element]
    /// The whole link, if the data came as a GS1 Digital Link.
    public var url: String?

    /// AI 01, as 14 digits.
    public var gtin: String? { self["01"]?.value }
    /// AI 10.
    public var batch: String? { self["10"]?.value }
    /// AI 21.
    public var serial: String? { self["21"]?.value }
    /// AI 11.
    public var productionDate: Day? { self["11"]?.date }
    /// AI 15.
    public var bestBefore: Day? { self["15"]?.date }
    /// AI 17.
    public var expiry: Day? { self["17"]?.date }
    /// The weights, lengths, areas and volumes.
    public var measures: [Measure] { elements.compactMap(Measure.init) }

    /// The element under an AI.
    public subscript(ai: String) -> Element? { elements.first { $0.ai == ai } }

    package init(elements: [Element], url: String?) { (self.elements, self.url) = (elements, url) }
  }
}

extension BarcodeContent.GS1 {
  private static let separator: Unicode.Scalar = "\u{1d}"

  /// Nil unless every element is valid: after one that is not, the boundaries cannot be trusted.
  init?(elementStrings text: Scalars, currentYear: Int) {
    var (rest, pairs) = (text.drop { $0 == Self.separator }, [(ApplicationIdentifier, Scalars)]())
    while !rest.isEmpty {
      // No AI is the beginning of another.
      guard let ai = (2...4).compactMap({ ApplicationIdentifier(rest.prefix($0)) }).first else { return nil }
      rest = rest.dropFirst(ai.digits.count)
      pairs.append((ai, ai.predefinedLength.map { rest.take($0) } ?? rest.take { $0 != Self.separator }))
      rest = rest.drop { $0 == Self.separator }
    }
    self.init(pairs, url: nil, currentYear: currentYear)
  }

  /// Nil if a value breaks its AI's rules, or an AI has two different values.
  init?(_ pairs: [(ApplicationIdentifier, Scalars)], url: String?, currentYear: Int) {
    self.init(elements: [], url: url)
    var seen: [Int: Scalars] = [:]
    for (ai, value) in pairs {
      if let earlier = seen.updateValue(value, forKey: ai.number) {
        guard earlier == value else { return nil }
        continue
      }
      guard let element = ai.element(value, currentYear: currentYear) else { return nil }
      elements.append(element)
    }
    if elements.isEmpty { return nil }
  }
}
