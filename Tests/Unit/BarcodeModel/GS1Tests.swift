import BridgeClient
import Testing

struct GS1Tests {
  private static let gtin: String = "09506000134352"

  /// A bar stands for the separator.
  private func elements(_ text: String, year: Int = testYear) -> BarcodeContent.GS1? {
    let payload = text.replacing("|", with: "\u{1d}")
    let content = BarcodeContent(text: payload, format: .code128, isGS1: true, currentYear: year)
    return if case .gs1(let data) = content { data } else { nil }
  }

  private func spelled(_ data: BarcodeContent.GS1?) -> String? {
    data?.elements.map { "(\($0.ai))\($0.value)" }.joined()
  }

  @Test func labelFillsEveryKey() throws {
    try expect(
      elements("01\(Self.gtin)11300102153006001732020010AB-1|310300125021S/9").map(BarcodeContent.gs1),
      is: "gs1",
      [
        "elements": [
          ["ai": "01", "value": "09506000134352"], ["ai": "11", "value": "300102", "date": "2030-01-02"],
          ["ai": "15", "value": "300600", "date": "2030-06-30"],
          ["ai": "17", "value": "320200", "date": "2032-02-29"],
          ["ai": "10", "value": "AB-1"], ["ai": "3103", "value": "001250"], ["ai": "21", "value": "S/9"],
        ],
        "gtin": "09506000134352", "batch": "AB-1", "serial": "S/9", "productionDate": "2030-01-02",
        "bestBefore": "2030-06-30", "expiry": "2032-02-29",
        "measures": [
          ["ai": "3103", "quantity": "netWeight", "value": 1.25, "unit": "kg", "logistic": false]
        ],
      ])
  }

  @Test(arguments: [
    ("00106141411234567897", "(00)106141411234567897"), ("1017300101", "(10)17300101"),
    ("|2001|10A|", "(20)01(10)A"), ("10A|10A", "(10)A"), ("70033001021530|3012", "(7003)3001021530(30)12"),
    ("41495060001343522541", "(414)9506000134352(254)1"), ("2539506000134352", "(253)9506000134352"),
    ("3932978150|423276040", "(3932)978150(423)276040"),
    ("80131987654Ad4X4bL5ttr2310c2K", "(8013)1987654Ad4X4bL5ttr2310c2K"),
  ])
  func elementsEndByLengthOrSeparator(text: String, expected: String) {
    #expect(spelled(elements(text)) == expected)
  }

  @Test(arguments: [
    "", "|", "1", "10", "0109506000134353", "01095060001343", "17301301", "17300229", "7006300100",
    "14300101",
    "3106000001", "3170000001", "10ABCDEFGHIJKLMNOPQRSTU", "10A B", "10é", "10A|10B", "30A", "4232760",
    "700330010215303012", "10A|05", "10A|14301", "10A|1430010A", "10A|89 x", "10A|X123",
    "80131987654Ad4X4bL5ttr2310c2L",
  ])
  func oneBadElementLeavesPlainText(text: String) { #expect(elements(text) == nil) }

  @Test(arguments: [
    ("01\(gtin)1730120010B7|8999X", ["8999X"]), ("01\(gtin)7999a/1|1730120010B7", ["7999a/1"]),
    // These need no separator, whatever GS1 makes of them.
    ("01\(gtin)1430010131700000011730120010B7", ["14300101", "3170000001"]),
    ("041234567890123456419950600013435201\(gtin)1730120010B7", ["041234567890123456", "4199506000134352"]),
  ])
  func unknownAICostsOnlyItsOwnElement(text: String, unknown: [String]) throws {
    let data = try #require(elements(text))
    #expect(spelled(data) == "(01)\(Self.gtin)(17)301200(10)B7")
    #expect(BarcodeContent.gs1(data).wire["unknownElements"] == .list(unknown.map(ChannelValue.string)))
    #expect(BarcodeContent(wire: BarcodeContent.gs1(data).wire) == .gs1(data))
  }

  @Test func unknownAIInALinkCostsOnlyItsOwnElement() throws {
    let url = "https://example.com/01/\(Self.gtin)/10/B7/7999/a%2F1?8999=X&17=301200&123456=y"
    let data = try #require({ if case .gs1(let data) = parse(url) { data } else { nil } }())
    #expect(spelled(data) == "(01)\(Self.gtin)(10)B7(17)301200")
    #expect(data.unknownElements == ["7999a/1", "8999X"])
  }

  @Test(arguments: [
    (2030, "80", 2080), (2030, "81", 1981), (2030, "00", 2000), (2070, "20", 2120), (2070, "21", 2021),
  ])
  func centuryKeepsTheYearWithinFifty(now: Int, digits: String, year: Int) {
    #expect(elements("17\(digits)0101", year: now)?.expiry?.year == year)
  }

  @Test(arguments: [
    ("3100", "netWeight 123456.0 kg"), ("3165", "netVolume 1.23456 m3"), ("3202", "netWeight 1234.56 lb"),
    ("3251", "width 12345.6 ft"), ("3290", "height 123456.0 yd"), ("3303", "grossWeight 123.456 kg logistic"),
    ("3350", "grossVolume 123456.0 l logistic"), ("3370", "weightPerArea 123456.0 kg/m2"),
    ("3470", "height 123456.0 in logistic"), ("3520", "area 123456.0 yd2"),
    ("3560", "netWeight 123456.0 ozt"),
    ("3610", "netVolume 123456.0 gal"), ("3690", "grossVolume 123456.0 yd3 logistic"),
  ])
  func measureHasItsPointAndUnit(ai: String, expected: String) throws {
    let measure = try #require(elements(ai + "123456")?.measures.first)
    #expect(
      "\(measure.quantity) \(measure.value) \(measure.unit)\(measure.isLogistic ? " logistic" : "")"
        == expected)
  }

  @Test func digitsAreElementsOnlyWhereTheSymbolSaysSo() {
    #expect(parse("01" + Self.gtin, format: .code128) == nil)
    for text in [Self.gtin, "01" + Self.gtin] {
      #expect(parse(text, format: .dataBar)?.wire["gtin"]?.string == Self.gtin)
    }
  }

  @Test(arguments: [
    (
      "/01/\(gtin)/10/A%2F1/21/7?17=301200&3103=000500&utm=x#top",
      "(01)\(gtin)(10)A/1(21)7(17)301200(3103)000500"
    ),
    ("/shop/10/01/\(gtin)/", "(01)\(gtin)"), ("/01/9506000134352", "(01)\(gtin)"),
    ("/01/\(gtin)/21/01", "(01)\(gtin)(21)01"), ("/414/9506000134352/254/a+b", "(414)9506000134352(254)a+b"),
    ("/00/106141411234567897?02=\(gtin)&37=5", "(00)106141411234567897(02)\(gtin)(37)5"),
  ])
  func digitalLinkGivesElementsAndKeepsTheLink(path: String, expected: String) throws {
    let url = "https://example.com" + path
    let data = try #require({ if case .gs1(let data) = parse(url) { data } else { nil } }())
    #expect(spelled(data) == expected && data.url == url)
    #expect(BarcodeContent(wire: BarcodeContent.gs1(data).wire) == .gs1(data))
  }

  @Test(arguments: [
    "/01/09506000134353", "/01/\(gtin)/21/7/10/A", "/01/\(gtin)/10/A/10/A", "/01/\(gtin)/17/301200",
    "/01/\(gtin)/about",
    "/01/\(gtin)?17=301301", "/01/\(gtin)/10/A?10=B", "/2030/01/96385074", "/401/denied",
    "/10/A",
    "?01=\(gtin)",
  ])
  func otherLinksStayURLs(path: String) throws {
    let url = "https://example.com" + path
    try expect(parse(url), is: "url", ["url": .string(url)])
  }
}
