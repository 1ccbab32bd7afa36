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
