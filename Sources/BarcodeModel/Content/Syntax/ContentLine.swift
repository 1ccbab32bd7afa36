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
  private let isUndecoded: Bool

  /// Unfolds and parses every line.
  /// - Parameter isUndecoded: Whether each scalar of `text` is one byte of the payload.
  static func all(in text: Scalars, isUndecoded: Bool) -> [ContentLine] {
    var physical = physicalLines(of: text)[...]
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

  private static func physicalLines(of text: Scalars) -> [Scalars] {
    var (rest, lines) = (text, [Scalars]())
    while !rest.isEmpty {
      lines.append(rest.take { !$0.isLineBreak })
      rest = rest.dropFirst(rest.starts(with: ["\r", "\n"]) ? 2 : 1)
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
  var text: String? { decode([raw])?.part(0) }

  /// The value's parts between semicolons. Empty if it cannot be decoded.
  var components: [Scalars] { decode(raw.splitUnescaped(at: ";")) ?? [] }

  private var encoding: String? {
    parameter("ENCODING")?.keyword ?? types.intersection(["QUOTED-PRINTABLE", "BASE64"]).min()
  }

  private var isQuotedPrintable: Bool { encoding == "QUOTED-PRINTABLE" }

  private func decode(_ parts: [Scalars]) -> [Scalars]? {
    let (encoding, charset) = (encoding, parameter("CHARSET")?.keyword)
    if encoding == "B" || encoding == "BASE64" { return nil }
    var decoded: [Scalars] = []
    for part in parts {
      guard let text = characters(of: part, isQuoted: encoding == "QUOTED-PRINTABLE", charset: charset) else {
        return nil
      }
      decoded.append(text.unescaping(isLegacy ? #"\;,:"# : #"\;,:nN"#))
    }
    return decoded
  }

  private func characters(of part: Scalars, isQuoted: Bool, charset: String?) -> Scalars? {
    let isASCII = part.allSatisfy(\.isASCII)
    if isQuoted, part.contains("=") {
      // Unescaped letters beyond ASCII have been decoded already, and are UTF-8 here.
      let text = Charset.decode(part.bytes(hexAfter: "="), mimeName: isASCII ? charset : "UTF-8")
      return text.map { Scalars($0) }
    }
    guard isUndecoded, !isASCII, let charset else { return part }
    return Charset.decode(part.map { UInt8(truncatingIfNeeded: $0.value) }, mimeName: charset)
      .map { Scalars($0) }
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
