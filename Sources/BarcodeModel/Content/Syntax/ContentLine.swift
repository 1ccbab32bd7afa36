/// One `group.NAME;PARAMETER=x:value` property of a vCard or an iCalendar.
struct ContentLine {
  /// Properties in which writers leave line breaks unescaped.
  private static let prose: Set<String> = ["NOTE", "DESCRIPTION", "ADR", "LOCATION"]

  /// In capitals, without its group.
  let name: String
  /// With its escapes and in its encoding.
  private(set) var raw: Scalars
  /// The name is empty for vCard 2.1's bare parameters, as in `TEL;CELL`.
  private let parameters: [(name: String, value: Scalars)]
  /// Whether this is vCard 2.1 or vCalendar 1.0, which fold and escape differently.
  private let isLegacy: Bool
  /// Whether each scalar is one byte of the payload, so that a `CHARSET` can still be applied.
  private let isUndecoded: Bool

  /// Unfolds and parses every line of a payload, given as text and as the bytes that this came from.
  /// Nil unless it opens a component.
  static func all(in text: Scalars, bytes: [UInt8]) -> [ContentLine]? {
    let rejoined = Folding.rejoiningCharacters(in: bytes)
    let payload = (rejoined ?? text).withoutEditorsMarks
    guard payload.after("BEGIN:") != nil else { return nil }
    let isUndecoded = rejoined == nil && text.elementsEqual(bytes) { $0.value == $1 }
    var physical = Folding.physicalLines(of: payload)[...]
    let version = physical.lazy.compactMap { $0.after("VERSION:") }.first?.trimmed.string
    let isLegacy = version == "2.1" || version == "1.0"
    var lines: [ContentLine] = []
    while var unfolded = physical.popFirst() {
      // The first line's parameters tell whether a last "=" is a soft line break.
      let isQuoted = ContentLine(unfolded, isLegacy: isLegacy, isUndecoded: false)?.isQuotedPrintable == true
      while let next = physical.first {
        if isQuoted, unfolded.last == "=", next.after("END:V") == nil {
          unfolded.removeLast()
          unfolded += next
        } else if next.first?.isBlank == true {
          unfolded += next.dropFirst(isLegacy && !isQuoted ? 0 : 1)
        } else {
          break
        }
        physical = physical.dropFirst()
      }
      if let line = ContentLine(unfolded, isLegacy: isLegacy, isUndecoded: isUndecoded) {
        lines.append(line)
      } else if !unfolded.isEmpty, prose.contains(lines.last?.name ?? "") {
        lines[lines.count - 1].raw += ["\n"] + unfolded
      }
    }
    return lines
  }

  private init?(_ line: Scalars, isLegacy: Bool, isUndecoded: Bool) {
    var rest = line
    let grouped = rest.take { $0.isAlphanumeric || $0.isOne(of: "-_.") }
    var parameters: [(name: String, value: Scalars)] = []
    while rest.first == ";" {
      rest = rest.dropFirst()
      var isQuoted = false
      let parameter = rest.take {
        if $0 == "\"" { isQuoted.toggle() }
        return isQuoted || !$0.isOne(of: ";:")
      }
      let (name, value) = parameter.cut(at: "=") ?? ([], parameter)
      parameters.append((name.trimmed.keyword, value.trimmed.filter { $0 != "\"" }[...]))
    }
    guard rest.first == ":", let name = grouped.split(separator: ".").last else { return nil }
    (self.name, raw, self.parameters) = (name.keyword, rest.dropFirst(), parameters)
    (self.isLegacy, self.isUndecoded) = (isLegacy, isUndecoded)
  }

  func parameter(_ name: String) -> Scalars? { parameters.first { $0.name == name }?.value }

  /// The `TYPE` and bare parameters, in capitals.
  var types: Set<String> {
    let lists = parameters.filter { $0.name == "TYPE" || $0.name.isEmpty }
    return Set(lists.flatMap { $0.value.split(separator: ",") }.map(\.trimmed.keyword))
  }

  /// The value as text. Nil if it is empty or cannot be decoded.
  var text: String? { decoded { [$0] }.part(0) }

  /// The value's parts between semicolons. Empty if it cannot be decoded.
  var components: [Scalars] { decoded { $0.splitUnescaped(at: ";") } }

  private var encoding: String? {
    parameter("ENCODING")?.keyword ?? types.intersection(["QUOTED-PRINTABLE", "BASE64"]).min()
  }

  private var isQuotedPrintable: Bool { encoding == "QUOTED-PRINTABLE" }

  private func decoded(splitting split: (Scalars) -> [Scalars]) -> [Scalars] {
    if encoding == "B" || encoding == "BASE64" { return [] }
    let isQuoted = isQuotedPrintable
    // An encoded semicolon is no delimiter, and a double-byte character may end in a backslash's byte.
    let parts = isQuoted && raw.contains("=") ? unquoted(split(raw)) : split(transcoded)
    // vCard 2.1 defines no \n, but writers use it, unless quoted-printable gives them another line break.
    let specials = isLegacy && isQuoted ? #"\;,:""# : #"\;,:"nN"#
    return parts.map { $0.unescaping(specials) }
  }

  private func charset(of bytes: [UInt8]) -> CharsetLabel? {
    parameter("CHARSET").flatMap { CharsetLabel(name: $0.keyword, on: bytes) }
  }

  /// A value with no transfer encoding.
  private var transcoded: Scalars {
    guard isUndecoded, !raw.allSatisfy(\.isASCII) else { return raw }
    let bytes = raw.map { UInt8(truncatingIfNeeded: $0.value) }
    return charset(of: bytes).map { Scalars($0.decode(bytes)) } ?? raw
  }

  private func unquoted(_ parts: [Scalars]) -> [Scalars] {
    // Unescaped letters that have been decoded already become UTF-8 here, whatever the label says.
    let followsLabel = isUndecoded || raw.allSatisfy(\.isASCII)
    let charset = followsLabel ? charset(of: raw.bytes(hexAfter: "=", areBytes: true)) : nil
    return parts.map { part in
      let bytes = part.bytes(hexAfter: "=", areBytes: followsLabel)
      return Scalars(charset?.decode(bytes) ?? CharsetLabel.decodeUnlabelled(bytes))
    }
  }
}

extension [ContentLine] {
  /// The own properties of the first such component, without those of components inside it.
  /// Nil unless it ends, since the last value might be cut short.
  func component(_ kind: String) -> [ContentLine]? {
    guard let start = firstIndex(where: { $0.marks("BEGIN", of: kind) }) else { return nil }
    var (own, depth) = ([ContentLine](), 0)
    for line in self[(start + 1)...] {
      switch line.name {
      case "BEGIN": depth += 1
      case "END" where depth == 0: return line.marks("END", of: kind) ? own : nil
      case "END": depth -= 1
      default: if depth == 0 { own.append(line) }
      }
    }
    return nil
  }

  func named(_ name: String) -> [ContentLine] { filter { $0.name == name } }

  /// The first usable value of a property.
  func text(_ name: String) -> String? { named(name).compactMap(\.text).first }
}

extension ContentLine {
  /// Whether this is the `BEGIN` or `END` line of a kind of component.
  func marks(_ edge: String, of kind: String) -> Bool { name == edge && raw.trimmed.keyword == kind }
}
