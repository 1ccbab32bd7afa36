extension BarcodeContent {
  /// An e-mail to write.
  public struct Email: Equatable, Sendable {
    public var to: [String] = []
    public var cc: [String] = []
    public var bcc: [String] = []
    public var subject: String?
    public var body: String?

    package init() {}
  }
}

extension BarcodeContent.Email {
  /// Text that is one address and nothing else. With no scheme to vouch for it, the test is strict.
  init?(address text: Scalars) {
    guard let (local, domain) = text.trimmed.cut(at: "@"), !local.isEmpty else { return nil }
    let labels = domain.split(separator: ".", omittingEmptySubsequences: false)
    func isLetter(_ scalar: Unicode.Scalar) -> Bool { scalar.properties.isAlphabetic }
    guard local.allSatisfy({ isLetter($0) || $0.isDigit || $0.isOne(of: ".+-_'") }), labels.count >= 2,
      labels.allSatisfy({ !$0.isEmpty && $0.allSatisfy { isLetter($0) || $0.isDigit || $0 == "-" } }),
      let top = labels.last, top.count >= 2, top.prefix(2).allSatisfy(isLetter)
    else { return nil }
    self.init()
    to = [text.trimmed.string]
  }

  /// What follows `mailto:`, by RFC 6068: a plus sign is not a space.
  init?(mailto text: Scalars) {
    self.init()
    let (recipients, query) = (text.after("//") ?? text).halves(at: "?")
    let lists: [String: WritableKeyPath<Self, [String]>] = ["TO": \.to, "CC": \.cc, "BCC": \.bcc]
    for (name, escaped) in [("TO", recipients)] + query.queryItems {
      guard let value = escaped.percentDecoded else { return nil }
      if let list = lists[name] {
        guard let addresses = Self.addresses(in: value) else { return nil }
        self[keyPath: list] += addresses
      } else if name == "SUBJECT" {
        subject = subject ?? value.nonEmpty
      } else if name == "BODY" {
        body = body ?? value.nonEmpty
      }
    }
    if self == Self() { return nil }
  }

  /// What follows `MATMSG:`.
  init?(matmsg text: Scalars) {
    guard let fields = TaggedFields(text),
      let addresses = Self.addresses(in: Scalars(fields.all("TO").joined(separator: [","])))
    else { return nil }
    self.init()
    (to, subject, body) = (addresses, fields["SUB"]?.nonEmpty, fields["BODY"]?.nonEmpty)
    if self == Self() { return nil }
  }

  /// What follows `SMTP:`: `address:subject:body`, with no escapes.
  init?(smtp text: Scalars) {
    let (recipients, message) = text.halves(at: ":")
    // With slashes it is a mail server's URL.
    guard text.first != "/", let addresses = Self.addresses(in: recipients), !addresses.isEmpty else {
      return nil
    }
    self.init()
    (to, subject, body) = (
      addresses, message.halves(at: ":").head.nonEmpty, message.halves(at: ":").tail.nonEmpty
    )
  }

  /// Splits a list outside quotation marks. Nil if an entry is not an address.
  private static func addresses(in list: Scalars) -> [String]? {
    var (rest, addresses) = (list, [String]())
    while !rest.isEmpty {
      var (isQuoted, isEscaped) = (false, false)
      let entry = rest.take {
        if $0 == "\"", !isEscaped { isQuoted.toggle() }
        isEscaped = $0 == "\\" && !isEscaped
        return isQuoted || !$0.isOne(of: ",;")
      }.trimmed
      rest = rest.dropFirst()
      if entry.isEmpty { continue }
      // "Name <address>" gives its address.
      let address = entry.last == ">" ? entry.dropLast().halves(at: "<").tail : entry
      guard let at = address.lastIndex(of: "@"), at > address.startIndex, at < address.endIndex - 1,
        address[at...].allSatisfy({ $0.isVisible && !$0.isOne(of: "&=?") }),
        address.allSatisfy({ $0.isVisible || ($0 == " " && address.first == "\"") })
      else { return nil }
      addresses.append(address.string)
    }
    return addresses
  }
}
