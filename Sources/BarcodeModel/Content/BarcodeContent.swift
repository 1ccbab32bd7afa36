/// What a payload means, when it follows a known format.
///
///     if case .wifi(let network) = barcode.content { join(network.ssid, network.password) }
public enum BarcodeContent: Equatable, Sendable {
  case url(Link)
  case wifi(WiFi)
  case email(Email)
  case phone(number: String)
  case sms(SMS)
  case geo(GeoPoint)
  case contact(Contact)
  case calendarEvent(CalendarEvent)
  case isbn(ISBN)
  /// The item number of a retail code, as 14 digits.
  case product(gtin: String)
  case driverLicense(DriverLicense)
  case gs1(GS1)

  /// Parses a payload, in time that is linear in its length. Nil means plain text.
  /// - Parameters:
  ///   - bytes: The payload before it became `text`, if known. A vCard may name their character set.
  ///   - isGS1: Whether the symbol marks its payload as GS1 element strings.
  ///   - currentYear: Decides the century of GS1's two-digit years.
  public init?(
    text: String, bytes: [UInt8] = [], format: BarcodeFormat, isGS1: Bool = false,
    currentYear: Int = Day.today.year
  ) {
    let payload = Scalars(text)
    let content: BarcodeContent? =
      if format.isRetail {
        Self.retail(payload, format: format)
      } else if format == .dataBar, payload.count == 14 {
        GS1(elementStrings: Scalars("01") + payload, currentYear: currentYear).map(Self.gs1)
      } else if isGS1 || [.dataBar, .dataBarLimited, .dataBarExpanded].contains(format) {
        GS1(elementStrings: payload, currentYear: currentYear).map(Self.gs1)
      } else {
        Self.freeText(payload, bytes: bytes, currentYear: currentYear)
      }
    guard let content else { return nil }
    self = content
  }

  private static func freeText(_ whole: Scalars, bytes: [UInt8], currentYear: Int) -> BarcodeContent? {
    if let lines = ContentLine.all(in: whole, bytes: bytes) {
      return Contact(vCard: lines).map(contact) ?? CalendarEvent(iCalendar: lines).map(calendarEvent)
    }
    let payload = whole.withoutEditorsMarks
    if payload.first == "@" { return DriverLicense(aamva: payload).map(driverLicense) }
    guard let (scheme, rest) = payload.cut(at: ":") else { return Email(address: payload).map(email) }
    switch scheme.keyword {
    case "HTTP", "HTTPS":
      guard let link = Link(web: payload) else { return nil }
      return GS1(digitalLink: payload.trimmed, currentYear: currentYear).map(gs1) ?? url(link)
    case "MEBKM": return Link(bookmark: rest).map(url)
    case "URLTO": return Link(urlTo: rest).map(url)
    case "WIFI": return WiFi(fields: rest).map(wifi)
    case "MAILTO": return Email(mailto: rest).map(email)
    case "MATMSG": return Email(matmsg: rest).map(email)
    case "SMTP": return Email(smtp: rest).map(email)
    case "TEL": return PhoneNumber.parse(uri: rest).map(phone)
    case "SMS", "SMSTO", "MMS", "MMSTO": return SMS(uri: rest).map(sms)
    case "GEO": return GeoPoint(uri: rest).map(geo)
    case "MECARD": return Contact(mecard: rest).map(contact)
    default: return nil
    }
  }
}
