extension BarcodeContent {
  /// A North American driving licence or ID card, by the AAMVA standard.
  public struct DriverLicense: Equatable, Sendable {
    /// The raw value is the name on the wire.
    public enum Sex: String, Sendable { case male, female, unspecified }

    /// `DL`, `ID`, or `EN` for an enhanced licence.
    public var documentType: String
    /// Of the standard; 0 is before 2000.
    public var version: Int
    /// The six-digit issuer number.
    public var issuer: String
    /// The licence or card number.
    public var number: String
    public var firstName, middleName, lastName, suffix: String?
    public var sex: Sex?
    public var birthDate, issueDate, expiryDate: Day?
    public var street, street2, city, state, postalCode: String?
    /// The issuing country, such as `USA` or `CAN`. Versions 0 and 1 do not say.
    public var country: String?
    /// Every element as written, less its padding, by its three-letter id.
    public var fields: [String: String] = [:]

    package init(documentType: String, version: Int, issuer: String, number: String) {
      (self.documentType, self.version, self.issuer, self.number) = (documentType, version, issuer, number)
    }
  }
}

extension BarcodeContent.DriverLicense {
  /// What the standard has a card say where it has no value.
  private static let fillers: Set<String> = ["NONE", "UNAVL", "UNAVAIL"]
  /// Years outside this range are fillers, as in 99991231 for a card that never expires.
  private static let years: ClosedRange<Int> = 1850...2299

  /// Nil unless the payload has the header, a licence or ID subfile, and a number.
  init?(aamva text: Scalars) {
    guard let file = AAMVAFile(text), let number = file.elements["DAQ"] else { return nil }
    self.init(documentType: file.cardType, version: file.version, issuer: file.issuer, number: number)
    fields = file.elements
    readName()
    let sexes: [String: Sex] = [
      "1": .male, "M": .male, "2": .female, "F": .female, "9": .unspecified, "X": .unspecified,
    ]
    sex = fields["DBC"].flatMap { sexes[$0] }
    birthDate = date("DBB")
    issueDate = date("DBD")
    expiryDate = date("DBA")
    readAddress()
    country = value("DCG")
  }

  /// Version 1 has a mailing address and a residence. A card with both streets has two addresses, which must
  /// not be mixed. A card with one street may spread its address over both sets of elements.
  private mutating func readAddress() {
    let hasMailingStreet = value("DAG") != nil
    let hasResidenceStreet = value("DAL") != nil
    func part(mailing: String, residence: String) -> String? {
      guard hasResidenceStreet else { return value(mailing) ?? value(residence) }
      return hasMailingStreet ? value(mailing) : value(residence) ?? value(mailing)
    }
    street = part(mailing: "DAG", residence: "DAL")
    street2 = part(mailing: "DAH", residence: "DAM")
    city = part(mailing: "DAI", residence: "DAN")
    state = part(mailing: "DAJ", residence: "DAO")
    postalCode = part(mailing: "DAK", residence: "DAP").flatMap(Self.postalCode)
  }

  /// Version 1 has the whole name in DAA, versions 2 and 3 the given names in DCT, and later ones each part.
  private mutating func readName() {
    func parts(_ id: String) -> [Scalars] {
      Scalars(value(id) ?? "").split(omittingEmptySubsequences: false) { $0.isOne(of: ",$@") }
    }
    // With only spaces between its parts, a whole name's order is unknown.
    let whole = parts("DAA").count > 1 ? parts("DAA") : []
    let given = parts("DCT")
    lastName = value("DCS") ?? value("DAB") ?? whole.part(0)
    firstName = value("DAC") ?? given.part(0) ?? whole.part(1)
    let middle = fields["DAD"] == nil ? Array(given.dropFirst()) : parts("DAD")
    middleName = middle.indices.map(middle.part).joinedAsWords ?? whole.part(2)
    suffix = value("DCU") ?? value("DAE") ?? whole.part(3)
  }

  private func value(_ id: String) -> String? {
    let text = Scalars(fields[id] ?? "").droppingLast { $0 == "," || $0.isBlank }
    return Self.fillers.contains(text.keyword) ? nil : text.nonEmpty
  }

  /// The US writes MMDDCCYY; Canada and version 1 write CCYYMMDD. No century is a month, so the digits
  /// tell which, even on cards that break the rule.
  private func date(_ id: String) -> BarcodeContent.Day? {
    let digits = Scalars(fields[id] ?? "")
    guard digits.count == 8, let lead = digits.prefix(2).number else { return nil }
    let day = BarcodeContent.Day(iso: lead > 12 ? digits : digits.suffix(4) + digits.prefix(4))
    return day.flatMap { Self.years.contains($0.year) ? $0 : nil }
  }

  /// Cards fill the element to nine or eleven places with zeros, spaces or both. Nil if that is all it has.
  private static func postalCode(_ written: String) -> String? {
    let text = Scalars(written)
    let places = text.indices.filter { !text[$0].isOne(of: " -") }
    let code = Scalars(places.map { text[$0] })
    func ends(after length: Int) -> Bool {
      code.count >= length && code.dropFirst(length).allSatisfy { $0 == "0" }
    }
    if ends(after: 0) { return nil }
    if code.isDigits {
      let zip = code.prefix(5).string
      if ends(after: 5) { return zip }
      if ends(after: 9) { return zip + "-" + code.dropFirst(5).prefix(4).string }
    }
    let isCanadian = code.prefix(6).map(\.isLetter) == [true, false, true, false, true, false]
    if isCanadian, ends(after: 6) { return text[...places[5]].string }
    return written
  }
}
