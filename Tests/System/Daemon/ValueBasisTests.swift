import BridgeClient
import Pixels
import TestSupport
import Testing

/// What a value rests on reaches a client through the worker and the daemon.
@Suite struct ValueBasisTests {
  @Test func startStopAndReaderInitReachAClient() throws {
    let codabar = try Zint.draw("CODABAR", "C204815D", module: 3)
    let setup = try Zint.draw("CODE128", "SETUP", module: 3, options: ["--init"])
    let sheet = Image.sheet(width: 640, height: 560, with: [(codabar, 60, 40), (setup, 60, 300)])
    let daemon = try Daemon.showingNothing()
    let sent = try daemon.connect().call("analyzeImage", ["bytes": .bytes(PNG.encode(sheet))])
    let barcodes = try #require(sent.list)
    #expect(barcodes.map { $0["startStop"] } == ["CD", nil])
    #expect(barcodes.map { $0["readerInit"] } == [nil, .bool(true)])
    #expect(barcodes.map { $0["assumedCharset"] } == [nil, nil])
  }

  @Test func eachClientOfACameraIsToldTheCharsetThatItsTextAssumes() throws {
    let code = try Zint.draw("QRCODE", #"caf\xe9"#, module: 5, options: ["--binary", "--esc"])
    let daemon = try Daemon.showing(.sheet(width: 240, height: 240, with: [(code, 40, 40)]))
    // CP1252 gives the same text as Latin-1 here, and the bytes are not valid ASCII.
    let cases = [(nil, "ISO-8859-1"), ("koi8-r", "KOI8-R"), ("cp1252", "CP1252"), ("ascii", "ISO-8859-1")]
    for (charset, assumed) in cases {
      var options = ScanOptions(report: .once)
      options.filter.charset = charset.flatMap(TextEncoding.init(name:))
      let client = try daemon.connect()
      try client.startCamera(scan: options)
      #expect(try client.nextBarcodes().map(\.assumedCharset) == [assumed])
    }
  }
}
