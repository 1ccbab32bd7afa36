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
    // Issuers vary the separators after the "@", and scanners drop them.
    let header = text.dropFirst().drop { !$0.isVisible }
    guard var rest = header.after("ANSI ") ?? header.after("AAMVA") else { return nil }
    // The issuer, the version, from version 2 the issuer's own version, and the number of subfiles.
    let digits = rest.take(while: \.isDigit)
    guard digits.count == 10 || digits.count == 12, let version = digits.dropFirst(6).prefix(2).number
    else { return nil }
    // Each subfile's offset and length follow its type. Many cards get them wrong, so they are not used.
    var subfiles: [String] = []
    while rest.count >= 10, rest.prefix(2).allSatisfy(\.isCapital), rest.prefix(10).dropFirst(2).isDigits {
      subfiles.append(rest.take(10).prefix(2).string)
    }
    let fields = Self.elements(in: rest, subfiles: Set(subfiles))
    guard let type = subfiles.first(where: ["DL", "ID", "EN"].contains), let number = fields["DAQ"] else {
      return nil
    }
    self.init(documentType: type, version: version, issuer: digits.prefix(6).string, number: number)
    self.fields = fields
    readName()
    let sexes: [String: Sex] = [
      "1": .male, "M": .male, "2": .female, "F": .female, "9": .unspecified, "X": .unspecified,
    ]
    sex = fields["DBC"].flatMap { sexes[$0] }
    (birthDate, issueDate, expiryDate) = (date("DBB"), date("DBD"), date("DBA"))
    // Version 1 may give a residence in place of a mailing address.
    let ids = value("DAG") == nil && value("DAL") != nil ? "LMNOP" : "GHIJK"
    let address = ids.map { value("DA\($0)") }
    (street, street2, city, state) = (address[0], address[1], address[2], address[3])
    country = value("DCG")
    postalCode = address[4].map(Self.postalCode)
  }

  private static func elements(in body: Scalars, subfiles: Set<String>) -> [String: String] {
    var (fields, unopened) = ([String: String](), subfiles)
    for var line in body.split(whereSeparator: { $0.isLineBreak || $0 == "\u{1e}" }) {
      // A subfile's type comes before its first element. An issuer's own elements begin with it too.
      let type = line.prefix(2)
      if unopened.remove(type.string) != nil, type.first != "Z" || line.dropFirst(2).starts(with: type) {
        line = line.dropFirst(2)
      }
      let id = line.take(3)
      guard id.allSatisfy(\.isCapital), let value = line.trimmed.nonEmpty else { continue }
      fields[id.string] = fields[id.string] ?? value
    }
    return fields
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

  /// A ZIP code is padded with zeros to nine digits or eleven.
  private static func postalCode(_ written: String) -> String {
    let digits = Scalars(written).filter { $0 != "-" }[...]
    guard digits.isDigits, digits.count >= 9, digits.dropFirst(9).allSatisfy({ $0 == "0" }) else {
      return written
    }
    let addOn = digits.dropFirst(5).prefix(4)
    return digits.prefix(5).string + (addOn.number == 0 ? "" : "-" + addOn.string)
  }
}
