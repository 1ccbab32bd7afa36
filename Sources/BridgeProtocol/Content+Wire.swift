extension BarcodeContent {
  /// Nil for a type that a later version added, or a map that lacks what its type must have.
  package init?(wire: ChannelValue) {
    let content: BarcodeContent? =
      switch wire["type"]?.string {
      case "url": wire["url"]?.string.map { .url(Link(url: $0, title: wire["title"]?.string)) }
      case "wifi": WiFi(wire: wire).map(Self.wifi)
      case "email": .email(Email(wire: wire))
      case "phone": wire["number"]?.string.map(Self.phone)
      case "sms": .sms(SMS(numbers: wire.strings("numbers"), message: wire["message"]?.string))
      case "geo": GeoPoint(wire: wire).map(Self.geo)
      case "contact": .contact(Contact(wire: wire))
      case "calendarEvent": CalendarEvent(wire: wire).map(Self.calendarEvent)
      case "isbn": wire["isbn"]?.string.map { .isbn(ISBN(number: $0, isbn10: wire["isbn10"]?.string)) }
      case "product": wire["gtin"]?.string.map(Self.product)
      case "driverLicense": DriverLicense(wire: wire).map(Self.driverLicense)
      case "gs1": .gs1(GS1(wire: wire))
      default: nil
      }
    guard let content else { return nil }
    self = content
  }

  package var wire: ChannelValue {
    switch self {
    case .url(let link): .record(["type": "url", "url": link.url.wire, "title": link.title?.wire])
    case .wifi(let network): network.wire
    case .email(let email): email.wire
    case .phone(let number): ["type": "phone", "number": number.wire]
    case .sms(let sms): .record(["type": "sms", "numbers": sms.numbers.wire, "message": sms.message?.wire])
    case .geo(let point): point.wire
    case .contact(let contact): contact.wire
    case .calendarEvent(let event): event.wire
    case .isbn(let book):
      .record(["type": "isbn", "gtin": book.gtin.wire, "isbn": book.number.wire, "isbn10": book.isbn10?.wire])
    case .product(let gtin): ["type": "product", "gtin": gtin.wire]
    case .driverLicense(let license): license.wire
    case .gs1(let data): data.wire
    }
  }
}

extension BarcodeContent.WiFi {
  fileprivate init?(wire: ChannelValue) {
    guard let ssid = wire["ssid"]?.string else { return nil }
    self.init(ssid: ssid, security: wire["security"]?.string.flatMap(Security.init) ?? .unknown)
    (password, isHidden) = (wire["password"]?.string, wire["hidden"]?.bool ?? false)
    (eapMethod, phase2Method) = (wire["eapMethod"]?.string, wire["phase2Method"]?.string)
    (identity, anonymousIdentity) = (wire["identity"]?.string, wire["anonymousIdentity"]?.string)
  }

  fileprivate var wire: ChannelValue {
    .record([
      "type": "wifi", "ssid": ssid.wire, "security": security.rawValue.wire, "password": password?.wire,
      "hidden": .bool(isHidden), "eapMethod": eapMethod?.wire, "phase2Method": phase2Method?.wire,
      "identity": identity?.wire, "anonymousIdentity": anonymousIdentity?.wire,
    ])
  }
}

extension BarcodeContent.Email {
  fileprivate init(wire: ChannelValue) {
    self.init()
    (to, cc, bcc) = (wire.strings("to"), wire.strings("cc"), wire.strings("bcc"))
    (subject, body) = (wire["subject"]?.string, wire["body"]?.string)
  }

  fileprivate var wire: ChannelValue {
    .record([
      "type": "email", "to": to.wire, "cc": cc.wire, "bcc": bcc.wire, "subject": subject?.wire,
      "body": body?.wire,
    ])
  }
}

extension BarcodeContent.GeoPoint {
  fileprivate init?(wire: ChannelValue) {
    guard let latitude = wire["latitude"]?.double, let longitude = wire["longitude"]?.double else {
      return nil
    }
    self.init(latitude: latitude, longitude: longitude)
    (altitude, uncertainty) = (wire["altitude"]?.double, wire["uncertainty"]?.double)
    query = wire["query"]?.string
  }

  fileprivate var wire: ChannelValue {
    .record([
      "type": "geo", "latitude": .double(latitude), "longitude": .double(longitude),
      "altitude": altitude.map(ChannelValue.double), "uncertainty": uncertainty.map(ChannelValue.double),
      "query": query?.wire,
    ])
  }
}

extension BarcodeContent.CalendarEvent {
  fileprivate init?(wire: ChannelValue) {
    func time(_ key: String) -> BarcodeContent.EventTime? {
      wire[key]?.string.flatMap { .init(iso: $0, zoneName: wire[key + "TimeZone"]?.string) }
    }
    guard let start = time("start") else { return nil }
    self.init(start: start)
    (end, duration) = (time("end"), wire["duration"]?.int)
    (summary, description) = (wire["summary"]?.string, wire["description"]?.string)
    (location, url) = (wire["location"]?.string, wire["url"]?.string)
    (organizer, status) = (wire["organizer"]?.string, wire["status"]?.string)
  }

  fileprivate var wire: ChannelValue {
    func zone(_ time: BarcodeContent.EventTime?) -> ChannelValue? {
      if case .named(let name) = time?.zone { name.wire } else { nil }
    }
    return .record([
      "type": "calendarEvent", "start": start.description.wire, "end": end?.description.wire,
      "startTimeZone": zone(start), "endTimeZone": zone(end), "allDay": .bool(isAllDay),
      "duration": duration.map { ChannelValue($0) }, "summary": summary?.wire,
      "description": description?.wire,
      "location": location?.wire, "url": url?.wire, "organizer": organizer?.wire, "status": status?.wire,
    ])
  }
}

extension BarcodeContent.DriverLicense {
  fileprivate init?(wire: ChannelValue) {
    guard let type = wire["documentType"]?.string, let version = wire["version"]?.int,
      let issuer = wire["issuer"]?.string, let number = wire["number"]?.string
    else { return nil }
    self.init(documentType: type, version: version, issuer: issuer, number: number)
    (firstName, middleName) = (wire["firstName"]?.string, wire["middleName"]?.string)
    (lastName, suffix) = (wire["lastName"]?.string, wire["suffix"]?.string)
    sex = wire["sex"]?.string.flatMap(Sex.init)
    (birthDate, issueDate, expiryDate) = (
      wire.day("birthDate"), wire.day("issueDate"), wire.day("expiryDate")
    )
    (street, street2, city) = (wire["street"]?.string, wire["street2"]?.string, wire["city"]?.string)
    (state, postalCode, country) = (
      wire["state"]?.string, wire["postalCode"]?.string, wire["country"]?.string
    )
    for entry in wire["fields"]?.entries ?? [] {
      if let id = entry.key.string { fields[id] = entry.value.string }
    }
  }

  fileprivate var wire: ChannelValue {
    .record([
      "type": "driverLicense", "documentType": documentType.wire, "version": ChannelValue(version),
      "issuer": issuer.wire, "number": number.wire, "firstName": firstName?.wire,
      "middleName": middleName?.wire,
      "lastName": lastName?.wire, "suffix": suffix?.wire, "sex": sex?.rawValue.wire,
      "birthDate": birthDate?.wire, "issueDate": issueDate?.wire, "expiryDate": expiryDate?.wire,
      "street": street?.wire, "street2": street2?.wire, "city": city?.wire, "state": state?.wire,
      "postalCode": postalCode?.wire, "country": country?.wire,
      "fields": .map(
        fields.sorted { $0.key < $1.key }.map { ChannelValue.Entry($0.key.wire, $0.value.wire) }),
    ])
  }
}

extension BarcodeContent.GS1 {
  /// The other keys follow from the elements.
  fileprivate init(wire: ChannelValue) {
    let elements = wire.items("elements").compactMap { item -> Element? in
      guard let ai = item["ai"]?.string, let value = item["value"]?.string else { return nil }
      return Element(ai: ai, value: value, date: item.day("date"))
    }
    self.init(elements: elements, unknownElements: wire.strings("unknownElements"), url: wire["url"]?.string)
  }

  fileprivate var wire: ChannelValue {
    let elements: [ChannelValue] = elements.map {
      .record(["ai": $0.ai.wire, "value": $0.value.wire, "date": $0.date?.wire])
    }
    let measures: [ChannelValue] = measures.map {
      [
        "ai": $0.ai.wire, "quantity": $0.quantity.rawValue.wire, "value": .double($0.value),
        "unit": $0.unit.wire,
        "logistic": .bool($0.isLogistic),
      ]
    }
    return .record([
      "type": "gs1", "elements": .list(elements), "url": url?.wire, "gtin": gtin?.wire, "batch": batch?.wire,
      "serial": serial?.wire, "productionDate": productionDate?.wire, "bestBefore": bestBefore?.wire,
      "expiry": expiry?.wire, "measures": .list(measures),
      "unknownElements": unknownElements.isEmpty ? nil : unknownElements.wire,
    ])
  }
}

// MARK: Fields

extension String {
  var wire: ChannelValue { .string(self) }
}

extension [String] {
  var wire: ChannelValue { .list(map(\.wire)) }
}

extension BarcodeContent.Day {
  var wire: ChannelValue { .string(description) }
}

extension ChannelValue {
  func items(_ key: String) -> [ChannelValue] { self[key]?.list ?? [] }
  func strings(_ key: String) -> [String] { items(key).compactMap(\.string) }
  func day(_ key: String) -> BarcodeContent.Day? { self[key]?.string.flatMap(BarcodeContent.Day.init) }
}
