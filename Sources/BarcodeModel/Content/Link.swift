extension BarcodeContent {
  /// A web address or a bookmark.
  public struct Link: Equatable, Sendable {
    /// As written, with its percent escapes. A bookmark's may lack a scheme.
    public var url: String
    public var title: String?

    package init(url: String, title: String?) { (self.url, self.title) = (url, title) }
  }
}

extension BarcodeContent.Link {
  /// An `http:` or `https:` address with a host, and no words after it.
  init?(web text: Scalars) {
    guard let authority = text.halves(at: ":").tail.after("//")?.prefix(while: { !$0.isOne(of: "/?#") }),
      authority.contains(where: { $0.isAlphanumeric || !$0.isASCII })
    else { return nil }
    self.init(address: text, title: nil)
  }

  /// What follows `MEBKM:`.
  init?(bookmark text: Scalars) {
    guard let fields = TaggedFields(text), let address = fields["URL"] else { return nil }
    self.init(address: address, title: fields["TITLE"])
  }

  /// What follows `URLTO:`: an address, with or without a title and a colon before it.
  init?(urlTo text: Scalars) {
    // The first colon may be the address's own: after its scheme, before its port or in its path.
    guard let (title, address) = text.cut(at: ":"), address.after("//") == nil,
      !(title.contains(".") && (title.contains("/") || address.halves(at: "/").head.isDigits))
    else {
      self.init(address: text, title: nil)
      return
    }
    self.init(address: address, title: title)
  }

  private init?(address: Scalars, title: Scalars?) {
    guard address.trimmed.allSatisfy(\.isVisible), let url = address.trimmed.nonEmpty else { return nil }
    self.init(url: url, title: title?.nonEmpty)
  }
}
