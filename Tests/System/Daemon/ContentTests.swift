import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5)))
struct ContentTests {
  private static let network: String = #"WIFI:T:WPA;S:Guest\;2;P:sample-pass;;"#
  private static let networkJSON: String =
    #""content": {"type": "wifi", "ssid": "Guest;2", "security": "wpa", "password": "sample-pass", "hidden": false}"#
  private static let label: String = "[01]09506000134352[10]AB1[3103]001250[21]S9"

  private func picture(_ symbology: String, _ data: String, options: [String] = []) throws -> Image {
    let symbol = try Zint.draw(symbology, data, options: options)
    return .sheet(width: symbol.size.width + 120, height: symbol.size.height + 120, with: [(symbol, 60, 60)])
  }

  private func analyze(_ picture: Image, formats: Set<BarcodeFormat> = BarcodeFormat.standard) throws
    -> Barcode
  {
    let daemon = try Daemon.showingNothing()
    defer { withExtendedLifetime(daemon) {} }
    let arguments: ChannelValue = [
      "bytes": .bytes(try PNG.encode(picture)), "formats": .list(formats.map { .string($0.rawValue) }),
    ]
    let sent = try #require(daemon.connect().call("analyzeImage", arguments)[0])
    let barcode = try Barcode(wire: sent)
    // The Swift client parses for itself, and other clients rely on the daemon.
    #expect(sent["content"] == barcode.content?.wire)
    return barcode
  }

  private func scan(_ picture: Image) throws -> String {
    try Program.run([Daemon.binary, "scan", "--json", "-"], input: PNG.encode(picture)).output
  }

  @Test func scanPrintsContentOnlyForWhatParses() throws {
    #expect(try scan(picture("QRCODE", Self.network)).contains(Self.networkJSON))
    #expect(try scan(picture("QRCODE", "geo:1,2")).contains(#""latitude": 1.0, "longitude": 2.0"#))
    let plain = try scan(picture("QRCODE", "geo:91,2"))
    #expect(plain.contains(#""text": "geo:91,2""#) && !plain.contains("content"))
  }

  @Test func liveClientsGetContent() throws {
    let daemon = try Daemon.showing(picture("QRCODE", Self.network))
    defer { withExtendedLifetime(daemon) {} }
    let connection = try Connection(path: daemon.socketPath)
    _ = try connection.send(MethodCall("startCamera"), on: Channel.scan, until: .now + patience)
    let sent = try waitFor("a barcode") { try connection.nextMessage(until: .now + patience)?.arguments[0] }
    #expect(sent["content"]?["ssid"] == "Guest;2")
    let watch = try Program.run([
      Daemon.binary, "watch", "--socket", daemon.socketPath, "--json", "--seconds", "2",
    ])
    #expect(watch.lines.first?.contains(Self.networkJSON) == true)
  }

  @Test(arguments: ["GS1_128", "DBAR_EXP", "DATAMATRIX", "QRCODE", "AZTEC"])
  func gs1LabelIsTheSameInEverySymbology(symbology: String) throws {
    let content = try #require(analyze(picture(symbology, Self.label, options: ["--gs1"])).content).wire
    #expect([content["gtin"], content["batch"], content["serial"]] == ["09506000134352", "AB1", "S9"])
    #expect(content["measures"]?[0]?["value"] == 1.25)
  }

  @Test(arguments: [
    ("DBAR_OMN", "0950600013435", "gs1", "09506000134352"),
    ("EANX", "978030640615", "isbn", "09780306406157"),
    ("UPCE", "0425261", "product", "00042100005264"),
    ("QRCODE", "https://example.com/01/09506000134352", "gs1", "09506000134352"),
  ])
  func itemNumberHasFourteenDigits(symbology: String, data: String, type: String, gtin: String) throws {
    let content = try #require(analyze(picture(symbology, data)).content).wire
    #expect([content["type"]?.string, content["gtin"]?.string] == [type, gtin])
  }

  @Test func respelledCodeKeepsItsContent() throws {
    let barcode = try analyze(picture("UPCA", "03600029145"), formats: [.ean13])
    #expect(barcode.format == .ean13 && barcode.content == .product(gtin: "00036000291452"))
  }

  @Test func licenceKeepsItsControlCharacters() throws {
    let data = #"@\n\R\rANSI 636000100001DL00310035DLDAQS1234\nDCSSAMPLE\nDBB01021990\r"#
    let content = try #require(analyze(picture("PDF417", data, options: ["--esc"])).content).wire
    #expect(
      [content["number"], content["lastName"], content["birthDate"]] == ["S1234", "SAMPLE", "1990-01-02"])
  }

  @Test func cardIsReadInTheCharsetThatItNames() throws {
    let data = #"BEGIN:VCARD\r\nVERSION:2.1\r\nFN;CHARSET=WINDOWS-1251:\xC8\xEC\xFF\r\nEND:VCARD"#
    let barcode = try analyze(picture("QRCODE", data, options: ["--esc", "--binary"]))
    #expect(barcode.content?.wire["name"]?["formatted"] == "Имя")
  }
}
