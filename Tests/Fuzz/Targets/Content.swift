import BridgeClient

extension FuzzTarget {
  /// The input's first byte picks the kind of symbol, and the rest is its payload. Whatever that is
  /// taken to mean must reach a client unchanged.
  static let content: FuzzTarget = FuzzTarget(name: "content", seeds: contentSeeds) { input in
    guard let first = input.first else { return false }
    let (format, isGS1) = symbols[Int(first) % symbols.count]
    let bytes = Array(input.dropFirst())
    // As the scanner reads a payload that names no character set: UTF-8, or else Latin-1.
    let text =
      String(validating: bytes, as: UTF8.self) ?? String(decoding: bytes.map(UInt16.init), as: UTF16.self)
    guard
      let content = BarcodeContent(text: text, bytes: bytes, format: format, isGS1: isGS1, currentYear: 2030)
    else { return false }
    let codec = StandardMessageCodec()
    let wire = try codec.decode(codec.encode(content.wire))
    try promise("\(content) survives the wire", BarcodeContent(wire: wire) == content)
    try promise("\(content) has no empty text and no number that JSON lacks", wire.isUsable)
    return true
  }
}

private let symbols: [(format: BarcodeFormat, isGS1: Bool)] = [
  (.qr, false), (.code128, true), (.dataBar, false), (.ean13, false), (.ean8, false), (.upcA, false),
  (.upcE, false),
]

extension ChannelValue {
  fileprivate var isUsable: Bool {
    switch self {
    case .null: false
    case .string(let text): !text.isEmpty
    case .double(let number): number.isFinite
    case .list(let values): values.allSatisfy(\.isUsable)
    case .map(let entries): entries.allSatisfy(\.value.isUsable)
    default: true
    }
  }
}

private func contentSeeds() -> [[UInt8]] {
  let card =
    "DLDAQX123\nDCSROE\nDACJO\nDADLEE\nDBB02281990\nDBA03012034\nDBC2\nDAG1 ELM ST\nDAK123456789\nDCGUSA\r"
  let oldCard = "DLDAQ77\nDAAROE,JO,LEE\nDBB19900228\nDBCF\r"
  let freeText = [
    "https://jo@example.org:8080/a%20b?c=d#e", "MEBKM:TITLE:Home;URL:http\\://example.org;;",
    "URLTO:Home:example.org", "WIFI:T:WPA;S:\"Guest\\;2\";P:pass;H:true;;",
    "WIFI:T:WPA2-EAP;S:Office;E:TTLS;PH2:PAP;I:jo;A:anon;P:pass;R:1;;", "jo@example.org",
    "mailto:jo@example.org,al@example.org?cc=c@example.org&bcc=d@example.org&subject=Hi%21&body=%C3%A9",
    "MATMSG:TO:jo@example.org;SUB:Hi;BODY:Text;;", "SMTP:jo@example.org:Hi:Text", "tel:+1-555-0100;ext=12",
    "sms:+15550100,+15550101?body=Hi%20there", "SMSTO:5550100:Hi",
    "geo:48.2,-16.37,183;crs=wgs84;u=35?q=Caf%C3%A9",
    "MECARD:N:Roe,Jo;SOUND:ro,jo;TEL:5550100;EMAIL:jo@example.org;BDAY:19900228;ADR:,,1 Elm St,Town,,123,US;;",
    """
    BEGIN:VCARD\r\nVERSION:3.0\r\nN:Roe;Jo;Lee;Dr.;Jr.\r\nFN:Jo\r\n  Roe\r\nORG:Shop;Till\r\nBDAY:1990-02-28\r
    item1.TEL;TYPE="cell,work":5550100\r\nEMAIL;HOME:jo@example.org\r\nADR;TYPE=home:;;1 Elm\\, St;Town;;123;US\r
    URL:example.org\r\nNOTE:a\\nb\r\nEND:VCARD
    """,
    "BEGIN:VCARD\nVERSION:2.1\nN;CHARSET=ISO-8859-1;ENCODING=QUOTED-PRINTABLE:Ren=E9=\ne;語\nEND:VCARD",
    "BEGIN:VEVENT\nSUMMARY:Fair\nDTSTART;VALUE=DATE:20300314\nDURATION:P2W\nEND:VEVENT",
    "BEGIN:VEVENT\nDTSTART:20301231T233000Z\nDURATION:+P1DT2H3M4S\nSTATUS:confirmed\nEND:VEVENT",
    """
    BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;TZID=Europe/Paris:20300314T093000\nDTEND:20300314T103000
    ORGANIZER;CN=Jo:mailto:jo@example.org\nBEGIN:VALARM\nDESCRIPTION:x\nEND:VALARM\nEND:VEVENT\nEND:VCALENDAR
    """,
    "@\n\u{1e}\rANSI 636000090001DL003100\(card.utf8.count)\(card)",
    "@\n\u{1e}\rAAMVA6360000101DL002900\(oldCard.utf8.count)\(oldCard)",
    "https://example.org/01/04006381333931/10/A%2F1?17=301200&3103=001250",
  ]
  let marked: [(symbol: UInt8, text: String)] = [
    (1, "010400638133393117300228310300125010LOT\u{1d}21S1"),
    (1, "70033002281230\u{1d}392212345\u{1d}422276"),
    (2, "04006381333931"), (3, "9780306406157"), (4, "96385074"), (5, "036000291452"), (6, "04252614"),
  ]
  return freeText.map { [0] + $0.utf8 } + marked.map { [$0.symbol] + $0.text.utf8 }
}
