/// The syntax of an AAMVA card: a header, a designator for each subfile, and the subfiles' elements.
struct AAMVAFile {
  private static let cardTypes: Set<String> = ["DL", "ID", "EN"]
  /// Three separators should follow the "@". Issuers and converters drop, change and add to them.
  private static let mostSeparators: Int = 12
  /// A subfile's type, offset and length.
  private static let designatorLength: Int = 10

  let issuer: String
  let version: Int
  /// `DL`, `ID` or `EN`.
  let cardType: String
  /// The values that are not empty, less their padding, by id. Of two with one id, the first counts.
  let elements: [String: String]

  /// Nil unless the text, from its "@", has the header and a licence or ID subfile.
  init?(_ text: Scalars) {
    let fileTypes = (0...Self.mostSeparators).lazy.map { text.dropFirst(1 + $0) }
    guard let header = fileTypes.compactMap({ $0.after("ANSI") ?? $0.after("AAMVA") }).first else {
      return nil
    }
    var rest = header.drop(while: \.isBlank)
    // The issuer, the version, from version 2 the issuer's own version, and the number of subfiles.
    let digits = rest.take(while: \.isDigit)
    guard digits.count == 10 || digits.count == 12,
      let version = digits.dropFirst(6).prefix(2).number,
      let subfileCount = digits.suffix(2).number
    else { return nil }
    let subfiles = Self.takeDesignators(from: &rest, count: subfileCount)
    guard let cardType = subfiles.first(where: Self.cardTypes.contains) else { return nil }
    self.issuer = digits.prefix(6).string
    self.version = version
    self.cardType = cardType
    self.elements = Self.elements(in: rest, subfiles: Set(subfiles))
  }

  /// Gives the subfiles' types. Their offsets and lengths are not used: many cards get them wrong, and some
  /// have letters there.
  private static func takeDesignators(from text: inout Scalars, count: Int) -> [String] {
    let firstType = text.prefix(2)
    // Whatever the designators hold, they have ended where the card's subfile opens.
    let opening = (0...count * designatorLength).first { opensCard(text.dropFirst($0), type: firstType) }
    if let opening {
      var designators = text.take(opening)
      return [firstType.string] + takeTypes(from: &designators)
    }
    return takeTypes(from: &text)
  }

  /// Whether the text begins with a card's type, and then a line break or an element's id.
  private static func opensCard(_ text: Scalars, type: Scalars) -> Bool {
    guard cardTypes.contains(type.string), text.starts(with: type) else { return false }
    let id = text.dropFirst(2).prefix(3)
    return id.first?.isLineBreak == true || (id.first == "D" && id.allSatisfy(\.isCapital))
  }

  /// Takes each pair of capitals that has no third after it, as an element's id would, with its numbers.
  private static func takeTypes(from text: inout Scalars) -> [String] {
    var types: [String] = []
    while text.prefix(3).prefix(while: \.isCapital).count == 2 {
      types.append(text.take(2).string)
      text = text.drop { !$0.isCapital && !$0.isLineBreak }
    }
    return types
  }

  private static func elements(in body: Scalars, subfiles: Set<String>) -> [String: String] {
    var elements: [String: String] = [:]
    var opened: Set<String> = []
    for padded in body.split(whereSeparator: { $0.isLineBreak || $0 == "\u{1e}" }) {
      var line = padded.drop { !$0.isVisible }.droppingLast { !$0.isVisible }
      // A subfile's type comes before its first element. An issuer's own elements begin with it too.
      let type = line.prefix(2)
      let hasType = type.first == "Z" ? line.dropFirst(2).starts(with: type) : subfiles.contains(type.string)
      if opened.insert(type.string).inserted, hasType { line = line.dropFirst(2) }
      let id = line.take(3)
      guard id.allSatisfy(\.isCapital), let value = line.trimmed.nonEmpty else { continue }
      elements[id.string] = elements[id.string] ?? value
    }
    return elements
  }
}
