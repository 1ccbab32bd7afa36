import BridgeClient
import Testing

struct DriverLicenseTests {
  private static let lead: String = "@\n\u{1e}\r"

  private func license(_ header: String, _ elements: String...) throws -> BarcodeContent.DriverLicense {
    let content = parse(Self.lead + header + elements.joined(separator: "\n") + "\r", format: .pdf417)
    #expect(content.flatMap { BarcodeContent(wire: $0.wire) } == content)
    return try #require({ if case .driverLicense(let license) = content { license } else { nil } }())
  }

  @Test func currentUSLicenceFillsEveryKey() throws {
    let fields: ChannelValue = [
      "DAQ": "S1234", "DCS": "SAMPLE", "DAC": "SAM", "DAD": "QUINN,LEE", "DCU": "JR", "DBC": "9",
      "DBB": "01021990",
      "DBD": "03042025", "DBA": "12112033", "DAG": "1 SAMPLE ST", "DAH": "APT 2", "DAI": "TOWN", "DAJ": "VA",
      "DAK": "123456789", "DCG": "USA", "ZVA": "01",
    ]
    let text =
      Self.lead
      + "ANSI 636000100002DL00410160ZV02010008DLDAQS1234\nDCSSAMPLE\nDACSAM\nDADQUINN,LEE\nDCUJR\nDBC9\n"
      + "DBB01021990\nDBD03042025\nDBA12112033\nDAG1 SAMPLE ST\nDAHAPT 2\nDAITOWN\nDAJVA\nDAK123456789  \n"
      + "DCGUSA\rZVZVA01\r"
    try expect(
      parse(text, format: .pdf417), is: "driverLicense",
      [
        "documentType": "DL", "version": 10, "issuer": "636000", "number": "S1234", "firstName": "SAM",
        "middleName": "QUINN LEE", "lastName": "SAMPLE", "suffix": "JR", "sex": "unspecified",
        "birthDate": "1990-01-02", "issueDate": "2025-03-04", "expiryDate": "2033-12-11",
        "street": "1 SAMPLE ST",
        "street2": "APT 2", "city": "TOWN", "state": "VA", "postalCode": "12345-6789", "country": "USA",
        "fields": fields,
      ])
  }

  @Test func canadianCardPutsTheYearFirst() throws {
    let card = try license(
      "ANSI 636012030001ID00000367ID", "DCSSAMPLE,", "DCTMARIE CLAIRE,ANNE", "DBB20011012", "DBC2",
      "DAKA1A 1A1 ",
      "DAQS1-2", "DCGCAN")
    #expect([card.lastName, card.firstName, card.middleName] == ["SAMPLE", "MARIE CLAIRE", "ANNE"])
    #expect([card.documentType, card.postalCode, card.country] == ["ID", "A1A 1A1", "CAN"])
    #expect(card.birthDate?.description == "2001-10-12" && card.sex == .female && card.version == 3)
  }

  @Test(arguments: [
    "AAMVA6360000101DL00290100DL", "ANSI 6360000101DL00290100", "ANSI 6360000101DL00290100DL\n",
  ])
  func firstVersionHasOneNameField(header: String) throws {
    let card = try license(
      header, "DAASAMPLE,SAM,,3RD", "DAQ1", "DBB19700115", "DBCM", "DAL1 SAMPLE ST", "DANTOWN", "DAP123450000"
    )
    #expect([card.lastName, card.firstName, card.middleName, card.suffix] == ["SAMPLE", "SAM", nil, "3RD"])
    #expect(
      [card.street, card.city, card.postalCode, card.country] == ["1 SAMPLE ST", "TOWN", "12345", nil])
    #expect(card.birthDate?.description == "1970-01-15" && card.sex == .male)
  }

  @Test(arguments: [
    "DAG\nDAL1 ELM ST\nDAITOWN\nDAJOR\nDAK12345", "DAGNONE\nDAL1 ELM ST\nDANTOWN\nDAJOR\nDAK12345",
    "DAG1 ELM ST\nDANTOWN\nDAOOR\nDAP12345", "DAL1 ELM ST\nDANTOWN\nDAOOR\nDAP12345\nDAIOTHER",
    "DAG1 ELM ST\nDAITOWN\nDAJOR\nDAK12345\nDAL2 OAK ST\nDAMAPT 3\nDANOTHER\nDAOWA\nDAP54321",
  ])
  func addressComesFromEitherSetButTwoAreNotMixed(elements: String) throws {
    let card = try license("ANSI 6360000101DL00290100DL", "DAQ1", elements)
    let address: [String?] = [card.street, card.street2, card.city, card.state, card.postalCode]
    #expect(address == ["1 ELM ST", nil, "TOWN", "OR", "12345"])
  }

  private static let postalCodes: [(written: String, meant: String?)] = [
    ("12340     0", "12340"), ("12340 0000", "12340"), ("12340-0000 ", "12340"), ("12340000000", "12340"),
    ("1234000", "12340"), ("12340-", "12340"), ("02340 6780", "02340-6780"), ("123406780 0", "12340-6780"),
    ("12340000100", "12340-0001"), ("A1B 2C0   0", "A1B 2C0"), ("A1B2C000000", "A1B2C0"),
    ("000000000", nil), ("123456", "123456"), ("1234", "1234"), ("12345678901", "12345678901"),
  ]

  @Test(arguments: postalCodes) func postalCodeLosesOnlyItsPadding(written: String, meant: String?) throws {
    #expect(try license("ANSI 636000080001DL00310100DL", "DAQ1", "DAK" + written).postalCode == meant)
  }

  @Test(arguments: [
    "01DLwxyzDL", "01DLWXYZDL", "01DLabcdefghDL", "01DL0031ABCDDL", "01DL", "01DLwxyz", "01DL031100DL",
    "02DLwxyzZVwxyzDL", "02DLWXYZZVWXYZDL\n", "02DL00410100ZV01410008", "02ZV01410008DL00410100DL",
    "01DL00410100ZV01410008DL", "00DL00310100DL",
  ])
  func designatorsNeedNoNumbers(designators: String) throws {
    let card = try license("ANSI 6360000800" + designators, "DAQ1", "DCSROE\rZVZVAX", "ZVBY")
    #expect(card.documentType == "DL")
    #expect(card.fields == ["DAQ": "1", "DCS": "ROE", "ZVA": "X", "ZVB": "Y"])
  }

  @Test(arguments: ["@ANSI ", "@\n\u{1c}\rANSI ", "@\n^^\nANSI ", "@\r\n\u{1e}\r\nANSI", " @\nAAMVA"])
  func separatorsInTheHeaderMayVary(lead: String) {
    let content = parse(lead + "636000080001ID00310100IDDAQ1\u{0}\n\u{90}DCSROE\r", format: .pdf417)?.wire
    #expect(content?["number"] == "1" && content?["lastName"] == "ROE")
  }

  @Test func fillersAndDoubtfulValuesAreOnlyInTheFields() throws {
    let card = try license(
      "ANSI 636000080001DL00310100DL", "DAQ1", "DAASAM Q SAMPLE", "DADNONE", "DAIunavl", "DBA99991231",
      "DBB02301990", "DBC0")
    #expect([card.firstName, card.lastName, card.middleName, card.city] == [nil, nil, nil, nil])
    #expect(card.expiryDate == nil && card.birthDate == nil && card.sex == nil)
    #expect(card.fields["DAA"] == "SAM Q SAMPLE" && card.fields["DBA"] == "99991231")
  }

  @Test(arguments: [
    "", "ANSI 636000", "ANSI 636000080001DL00310100DLDCSSAMPLE\r", "AAMVA6360000101VH00290100VHVAD1\nDAQ1\r",
  ])
  func otherRecordsArePlainText(rest: String) { #expect(parse(Self.lead + rest, format: .pdf417) == nil) }
}
