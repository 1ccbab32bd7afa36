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
    /// The elements whose AIs this version does not know, each as its AI and value together.
    public var unknownElements: [String]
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

    package init(elements: [Element], unknownElements: [String], url: String?) {
      self.elements = elements
      self.unknownElements = unknownElements
      self.url = url
    }
  }
}

extension BarcodeContent.GS1 {
  private static let separator: Unicode.Scalar = "\u{1d}"

  /// Nil unless every element is well formed: after one that is not, the boundaries cannot be trusted.
  init?(elementStrings text: Scalars, currentYear: Int) {
    var rest = text.drop { $0 == Self.separator }
    var pairs: [(ApplicationIdentifier, Scalars)] = []
    var unknown: [Scalars] = []
    while !rest.isEmpty {
      let length = ApplicationIdentifier.predefinedLength(ofElement: rest)
      let element = length.map { rest.take($0) } ?? rest.take { $0 != Self.separator }
      // No AI is the beginning of another.
      if let ai = (2...4).compactMap({ ApplicationIdentifier(element.prefix($0)) }).first {
        pairs.append((ai, element.dropFirst(ai.digits.count)))
      } else if ApplicationIdentifier.mayBeAssignedLater(element: element) {
        unknown.append(element)
      } else {
        return nil
      }
      rest = rest.drop { $0 == Self.separator }
    }
    self.init(pairs, unknown: unknown, url: nil, currentYear: currentYear)
  }

  /// Nil if a value breaks its AI's rules, an AI has two different values, or no AI is known.
  init?(_ pairs: [(ApplicationIdentifier, Scalars)], unknown: [Scalars], url: String?, currentYear: Int) {
    self.init(elements: [], unknownElements: unknown.map(\.string), url: url)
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
