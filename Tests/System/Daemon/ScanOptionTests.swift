import BridgeClient
import Pixels
import TestSupport
import Testing

@Suite(.serialized)
struct ScanOptionTests {
  private struct Choice: Sendable {
    let options: ChannelValue
    let flags: [String]
    let texts: [String]
  }

  private static let everything: [String] = ["123456", "1234567890", "5901234123457", "bars", "square"]

  private static let choices: [Choice] = [
    Choice(
      options: ["formats": ["qr", "ean-13", "Code128"]], flags: ["--formats", "qr,ean-13,Code128"],
      texts: ["5901234123457", "bars", "square"]),
    Choice(
      options: ["scanWindow": [0, 0, 0.5, 0.3]], flags: ["--scan-window", "0,0,0.5,0.3"], texts: ["square"]),
    // The window cuts the symbol, and holds its centre.
    Choice(
      options: ["scanWindow": .float64List([0.1, 0.1, 0.15, 0.2])],
      flags: ["--scan-window=0.1, 0.1, 0.15, 0.2"], texts: ["square"]),
    Choice(
      options: ["lengths": ["itf": [10, 14], "code-128": [5]]],
      flags: ["--lengths", "itf=10,14", "--lengths", "code-128=5"],
      texts: ["1234567890", "5901234123457", "square"]),
  ]

  private static func shelf() throws -> Image {
    let symbols = [
      (try Zint.draw("QRCODE", "square"), 40, 30), (try Zint.draw("CODE128", "bars", module: 2), 380, 30),
      (try Zint.draw("C25INTER", "123456", module: 2), 40, 180),
      (try Zint.draw("C25INTER", "1234567890", module: 2), 380, 180),
      (try Zint.draw("EANX", "590123412345", module: 2), 200, 340),
    ]
    return .sheet(width: 640, height: 480, with: symbols)
  }

  @Test func filtersWorkAlikeEverywhereAndLeaveOtherClientsAlone() throws {
    let daemon = try Daemon.showing(Self.shelf())
    let (bystander, configured) = (try daemon.connect(), try daemon.connect())
    try bystander.startCamera()
    for choice in Self.choices {
      let started = try daemon.connect()
      try started.call("startCamera", choice.options)
      try configured.startCamera()
      try configured.call("configure", choice.options)
      #expect(try started.freshTexts(count: choice.texts.count) == choice.texts)
      #expect(try configured.freshTexts(count: choice.texts.count) == choice.texts)
      #expect(try bystander.freshTexts(count: 5) == Self.everything)
      let watch = ["watch", "--socket", daemon.socketPath, "--stop-after-first"]
      for command in [watch, ["scan", daemon.folder["picture.png"]]] {
        let lines = try Program.run([Daemon.binary] + command + choice.flags).lines
        #expect(lines.map { String($0.split(separator: "\t")[1]) }.sorted() == choice.texts, "\(command)")
      }
    }
  }

  @Test func keyThatIsLeftOutStaysAndNullRestoresItsDefault() throws {
    let daemon = try Daemon.showing(Self.shelf())
    let client = try daemon.connect()
    try client.call("configure", ["formats": ["itf"]])
    try client.call("startCamera", ["maxBarcodes": 1])
    #expect(try client.nextBarcodes().map(\.format) == [.itf])
    try client.call("configure", ["maxBarcodes": .null])
    #expect(try client.freshTexts(count: 2) == ["123456", "1234567890"])
    try client.call("configure", ["formats": .null])
    #expect(try client.freshTexts(count: 5) == Self.everything)
    #expect(try daemon.run("watch", "--stop-after-first", "--max-barcodes", "2").lines.count == 2)
  }

  @Test func shortITFAndATinyWindowReachTheLiveScanner() throws {
    let daemon = try Daemon.showing(
      .sheet(width: 480, height: 320, with: [(try Zint.draw("C25INTER", "1234"), 140, 60)]))
    let client = try daemon.connect()
    try client.call("startCamera", ["scanWindow": [0.0, 0.0, 0.0001, 0.0001], "lengths": ["ITF": [4]]])
    #expect(try client.nextBarcodes { _ in true } == [])
    try client.call("configure", ["scanWindow": .null])
    #expect(try client.nextBarcodes().map(\.text) == ["1234"])
    #expect(try client.status().activity.workerRestarts == 0)
    withExtendedLifetime(daemon) {}
  }

  @Test(arguments: ["continuous", "once"])
  func stopAfterFirstReportsOnceAndReleasesTheCamera(report: String) throws {
    let clip = y4m("W320 H240 Cmono", frames: [try Label.picture().pixels])
    let daemon = try Daemon(playing: clip, named: "clip.y4m")
    let client = try daemon.connect()
    for _ in 1...2 {
      try client.call("startCamera", ["stopAfterFirst": true, "report": .string(report)])
      #expect(try client.nextBarcodes().map(\.text) == [Label.text])
      try waitUntil("the camera to close") { daemon.cameraOpenCount == 0 && daemon.process.children.isEmpty }
      #expect(try client.listsSoFar() == [])
    }
  }

  @Test(arguments: [0, 90, 180, 270], [false, true])
  func textureSizeCornersAndWindowTurnTogether(rotation: Int, mirror: Bool) throws {
    var (size, corners): (Point, [Point]) = ([320, 240], [[30, 20], [114, 20], [114, 104], [30, 104]])
    for _ in 0..<rotation / 90 {
      (size, corners) = (Point(size.y, size.x), corners.map { Point(size.y - $0.y, $0.x) })
    }
    if mirror { corners = corners.map { Point(size.x - $0.x, $0.y) } }
    let centre = (corners[0] + corners[2]) / 2 / size
    let window = [centre.x - 0.1, centre.y - 0.1, centre.x + 0.1, centre.y + 0.1].map(Double.init)

    let symbols = [(try Zint.draw("QRCODE", "wanted"), 30, 20), (try Zint.draw("QRCODE", "decoy"), 206, 136)]
    let daemon = try Daemon.showing(.sheet(width: 320, height: 240, with: symbols))
    let client = try daemon.connect()
    let texture = try client.call(
      "startCamera",
      ["rotation": ChannelValue(rotation), "mirror": .bool(mirror), "scanWindow": .float64List(window)])
    #expect(try client.previewSize() == (Int(size.x), Int(size.y)))
    let barcodes = try client.nextBarcodes()
    #expect(barcodes.map(\.text) == ["wanted"])
    let found = barcodes[0].corners
    #expect(
      zip(found.points, corners).allSatisfy { max(abs($0.x - $1.x), abs($0.y - $1.y)) <= 3 }, "\(found)")

    let image = try client.attach(textureID: #require(texture.int)).nextImage().image
    #expect(image.size == PixelSize(width: Int(size.x), height: Int(size.y)))
    let across = (corners[1] - corners[0]) / 21
    let down = (corners[3] - corners[0]) / 21
    let code = symbols[0].0
    let matches = (0..<21 * 21).allSatisfy { module in
      let (x, y) = (module % 21, module / 21)
      let place: Point = corners[0] + across * (Float(x) + 0.5) + down * (Float(y) + 0.5)
      return image[Int(place.x), Int(place.y)][0] == code[x * 4, y * 4][0]
    }
    #expect(matches)

    try client.stopCamera()
    let flags = ["--rotation", "\(rotation)", "--scan-window", window.map { "\($0)" }.joined(separator: ",")]
    let watch = [Daemon.binary, "watch", "--socket", daemon.socketPath, "--stop-after-first"]
    #expect(try Program.run(watch + flags + (mirror ? ["--mirror"] : [])).lines == ["QR_CODE\twanted"])
  }

  @Test func refusalNamesTheFaultAndWhatIsAllowedAndChangesNothing() throws {
    let faults: [(key: String, value: ChannelValue, words: [String])] = [
      ("fromats", ["qr"], ["scanWindow"]), ("formats", "qr", ["List"]), ("formats", [], ["at least one"]),
      ("formats", ["qr", "morse"], ["morse", "QR_CODE"]), ("formats", [7], ["7", "QR_CODE"]),
      ("scanWindow", [0, 0, 1], ["left, top"]), ("scanWindow", [0, 0, 640, 480], ["640", "0 to 1"]),
      ("scanWindow", [0.6, 0, 0.4, 1], ["left < right"]), ("scanWindow", [0, 0, .double(.nan), 1], ["nan"]),
      ("report", "twice", ["twice", "once"]), ("forgetAfterMs", -1, ["-1", "from 0"]),
      ("forgetAfterMs", "1s", ["1s", "int"]), ("stopAfterFirst", 1, ["true or false"]),
      ("maxBarcodes", 10001, ["10001", "10000"]), ("lengths", [14], ["Map"]),
      ("lengths", ["qr": [4]], ["qr", "ITF"]), ("lengths", ["itf": [0]], ["ITF", "1 to 255"]),
      ("lengths", ["itf": []], ["ITF", "1 to 255"]), ("rotation", 45, []), ("mirror", "yes", []),
    ]
    let daemon = try Daemon.showing(Self.shelf())
    let client = try daemon.connect()
    try client.call("startCamera", ["formats": ["itf"]])
    for method in ["configure", "startCamera"] {
      for (key, value, words) in faults {
        let harmless = ChannelValue.Entry(
          key == "formats" ? "maxBarcodes" : "formats", key == "formats" ? 1 : ["qr"])
        let error = #expect(throws: MethodError.self) {
          try client.call(method, .map([harmless, ChannelValue.Entry(.string(key), value)]))
        }
        #expect(error?.code == "bad_arguments")
        let message = error?.message ?? ""
        #expect(([key] + words).allSatisfy { message.contains($0) }, "\(message)")
      }
    }
    #expect(try client.freshTexts(count: 2) == ["123456", "1234567890"])
  }
}
