extension BarcodeContent.Contact {
  init(wire: ChannelValue) {
    func entries(_ list: String, _ key: String) -> [Entry] {
      wire.items(list).compactMap { item in item[key]?.string.map { Entry($0, kind: item.contactKind) } }
    }
    self.init()
    name = wire["name"].map(Name.init(wire:))
    (nickname, title, note) = (wire["nickname"]?.string, wire["title"]?.string, wire["note"]?.string)
    (organization, department) = (wire["organization"]?.string, wire["department"]?.string)
    birthday = wire.day("birthday")
    (phones, emails) = (entries("phones", "number"), entries("emails", "address"))
    (addresses, urls) = (wire.items("addresses").map(Address.init(wire:)), wire.strings("urls"))
  }

  var wire: ChannelValue {
    func list(_ entries: [Entry], _ key: String) -> ChannelValue {
      .list(entries.map { .record([key: $0.value.wire, "kind": $0.kind?.rawValue.wire]) })
    }
    return .record([
      "type": "contact", "name": name?.wire, "nickname": nickname?.wire, "organization": organization?.wire,
      "department": department?.wire, "title": title?.wire, "note": note?.wire, "birthday": birthday?.wire,
      "phones": list(phones, "number"), "emails": list(emails, "address"),
      "addresses": .list(addresses.map(\.wire)), "urls": urls.wire,
    ])
  }
}

extension BarcodeContent.Contact.Name {
  fileprivate init(wire: ChannelValue) {
    self.init()
    (formatted, pronunciation) = (wire["formatted"]?.string, wire["pronunciation"]?.string)
    (first, middle, last) = (wire["first"]?.string, wire["middle"]?.string, wire["last"]?.string)
    (prefix, suffix) = (wire["prefix"]?.string, wire["suffix"]?.string)
  }

  fileprivate var wire: ChannelValue {
    .record([
      "formatted": formatted?.wire, "prefix": prefix?.wire, "first": first?.wire, "middle": middle?.wire,
      "last": last?.wire, "suffix": suffix?.wire, "pronunciation": pronunciation?.wire,
    ])
  }
}

extension BarcodeContent.Contact.Address {
  fileprivate init(wire: ChannelValue) {
    self.init(lines: wire.strings("lines"), kind: wire.contactKind)
    (poBox, extended, street) = (wire["poBox"]?.string, wire["extended"]?.string, wire["street"]?.string)
    (city, region) = (wire["city"]?.string, wire["region"]?.string)
    (postalCode, country) = (wire["postalCode"]?.string, wire["country"]?.string)
  }

  fileprivate var wire: ChannelValue {
    .record([
      "lines": lines.wire, "kind": kind?.rawValue.wire, "poBox": poBox?.wire, "extended": extended?.wire,
      "street": street?.wire, "city": city?.wire, "region": region?.wire, "postalCode": postalCode?.wire,
      "country": country?.wire,
    ])
  }
}

extension ChannelValue {
  fileprivate var contactKind: BarcodeContent.Contact.Kind? {
    self["kind"]?.string.flatMap { .init(rawValue: $0) }
  }
}
