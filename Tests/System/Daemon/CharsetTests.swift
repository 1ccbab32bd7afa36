import BarcodeScanner
import BridgeClient
import Pixels
import TestSupport
import Testing

@Suite(.serialized)
struct CharsetTests {
  private static func symbol(_ hex: String, options: [String] = []) throws -> Image {
    let escaped = [UInt8](hex: hex).map { "\\x" + [$0].hex }.joined()
    let code = try Zint.draw("QRCODE", escaped, module: 5, options: ["--binary", "--esc"] + options)
    return .sheet(width: 240, height: 240, with: [(code, 40, 40)])
  }

  private static func filter(_ name: String?) throws -> BarcodeFilter {
    var filter = BarcodeFilter()
    filter.charset = try name.map { try #require(TextEncoding(name: $0)) }
    return filter
  }

  @Test(arguments: [
    ("gbk", "b2fac6b7", "产品"), ("Big5", "b971a46c", "電子"), ("shift_jis", "96f2 2031", "薬 1"),
    ("EUC-KR", "8c63 b9e6", "똠방"), ("windows-1251", "d1eaebe0e4", "Склад"), ("latin 2", "a3f364bc", "Łódź"),
    // It replaces the guess of Shift JIS, also where the bytes are not valid in it.
    ("cp1252", "82b1 82f1", "‚±‚ñ"), ("ascii", "82b1 82f1", "\u{82}±\u{82}ñ"),
    // Valid UTF-8 stays so, though these bytes are GBK too.
    ("gbk", "c3a9", "é"),
  ])
  func undeclaredPayloadIsReadInTheCharset(name: String, hex: String, text: String) async throws {
    let file = try PNG.encode(Self.symbol(hex))
    let daemon = try Daemon.showingNothing()
    let found = try daemon.connect().analyzeImage(file, filter: Self.filter(name))
    #expect(found.map(\.text) == [text])
    #expect(found.map(\.bytes) == [[UInt8](hex: hex)])
    var request = DetectBarcodesRequest()
    request.filter = try Self.filter(name)
    #expect(try await request.perform(on: file).map(\.text) == [text])
  }

  /// 29 and 30 hold characters that only the wider sets have.
  @Test(arguments: [(3, "e9e8", "éè"), (29, "e946 95328236", "镕𠀀"), (30, "8c63", "똠")])
  func declaredSetWins(eci: Int, hex: String, text: String) throws {
    let file = try PNG.encode(Self.symbol(hex, options: ["--eci=\(eci)"]))
    let daemon = try Daemon.showingNothing()
    #expect(try daemon.connect().analyzeImage(file, filter: Self.filter("koi8-r")).map(\.text) == [text])
  }

  /// 0x98 is no character of ECI 22, Windows-1251, and 36 is the number of no set.
  @Test(arguments: [(22, "c6 98 ea", "Ж\u{fffd}к"), (36, "41 20 b6e3da", "A \u{fffd}")])
  func declaredSetIsNeverReadAsAnother(eci: Int, hex: String, text: String) async throws {
    let found = try await DetectBarcodesRequest().perform(on: Self.symbol(hex, options: ["--eci=\(eci)"]))
    #expect(found.map(\.text) == [text])
    #expect(found.map(\.bytes) == [[UInt8](hex: hex)])
  }

  /// With `GCONV_PATH` set, glibc passes over its cache and lists folders.
  @Test(arguments: [[:], ["GCONV_PATH": "/nonexistent"]])
  func everyDeclaredSetIsConvertedInTheSandbox(environment: [String: String]) throws {
    let samples: [(ecis: [Int], text: String)] = [
      ([3, 4, 5, 6, 11, 12, 15, 16, 17, 18, 21, 23, 24], "é"), ([9], "Ω"), ([8], "ب"), ([10], "ש"),
      ([13], "ก"),
      ([7, 20, 22, 25, 26, 29, 30, 31, 32, 33, 34, 35], "Жук"), ([28], "電子"),
    ]
    let folder = try TemporaryFolder()
    var paths: [String] = []
    for (ecis, text) in samples {
      for eci in ecis {
        let code = try Zint.draw("QRCODE", text, module: 5, options: ["--eci=\(eci)"])
        let sheet = Image.sheet(width: 200, height: 200, with: [(code, 40, 40)])
        paths.append(try folder.write(PNG.encode(sheet), to: "\(eci).png"))
      }
    }
    let lines = try Program.run([Daemon.binary, "scan"] + paths, environment: environment).lines
    let expected = samples.flatMap { sample in
      sample.ecis.map { folder["\($0).png\tQR_CODE\t\(sample.text)"] }
    }
    #expect(lines == expected)
  }

  @Test func clientsOfOneCameraEachGetTheirOwnTextAndContent() throws {
    let daemon = try Daemon.showing(Self.symbol(Array("WIFI:S:".utf8).hex + "b2fac6b7 3b3b"))
    var clients: [BridgeClient] = []
    for (name, network) in [(nil, "²úÆ·"), ("gbk", "产品"), ("cp1251", "ІъЖ·")] {
      var options = ScanOptions(report: .once)
      options.filter = try Self.filter(name)
      let client = try daemon.connect()
      clients.append(client)
      try client.startCamera(scan: options)
      #expect(try client.nextBarcodes().map(\.text) == ["WIFI:S:\(network);;"])
    }
    let file = try readFile(daemon.folder["picture.png"])
    let sent = try clients[0].call("analyzeImage", ["bytes": .bytes(file), "charset": "GBK"])
    #expect(sent[0]?["content"]?["ssid"] == "产品")

    try clients[1].configure(ScanOptions())
    #expect(try clients[1].freshTexts(count: 1) == ["WIFI:S:²úÆ·;;"])
  }

  @Test func flagWorksInScanAndWatch() throws {
    let daemon = try Daemon.showing(Self.symbol("b2fac6b7"))
    #expect(try daemon.run("scan", "--charset", "gbk", daemon.folder["picture.png"]).lines == ["QR_CODE\t产品"])
    #expect(try daemon.run("watch", "--charset", "gbk", "--stop-after-first").lines == ["QR_CODE\t产品"])
  }

  @Test func unknownNameIsRefused() throws {
    let daemon = try Daemon.showingNothing()
    let client = try daemon.connect()
    for name: ChannelValue in ["klingon", "", "GBK//IGNORE", "ISO-8859-12", 936] {
      let error = #expect(throws: MethodError.self) { try client.call("configure", ["charset": name]) }
      #expect(error?.code == "bad_arguments")
      #expect(error?.message?.hasPrefix("charset must be the name of a character set") == true)
    }
  }
}
