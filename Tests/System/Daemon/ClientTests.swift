import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// The Swift client's own part in an exchange.
struct ClientTests {
  @Test(arguments: [.notImplemented, .success(["version": "0.2.9"]), .success(.null)] as [MethodResponse])
  func anOlderDaemonIsRefusedWithTheCure(answer: MethodResponse) {
    let error = #expect(throws: MethodError.self) { try Greeting.check(answer) }
    #expect(error?.code == "unsupported" && error?.message?.contains("restart the daemon") == true)
  }

  @Test(arguments: [Greeting.version, "0.10.0", "1.0.0"]) func thisDaemonAndLaterOnesServe(version: String) {
    #expect(throws: Never.self) { try Greeting.check(.success(["version": .string(version)])) }
  }

  @Test func noOnceReportIsDroppedHoweverManyWait() throws {
    let frames = try (1...3).map {
      Image.sheet(width: 64, height: 64, with: [(try Zint.draw("QRCODE", "\($0)", module: 2), 11, 11)]).pixels
    }
    let daemon = try Daemon(playing: y4m("W64 H64 F1000:1 Cmono", frames: frames), named: "clip.y4m")
    let client = try daemon.connect()
    try client.call("startCamera", ["formats": ["qr"], "report": "once", "forgetAfterMs": 0])
    // Each call takes in what has arrived, without collecting it.
    func highestID() throws -> Int {
      try client.call("getPreviewWidth")
      return try StandardMessageCodec().decode(client.itemMemory ?? [])["highestId"]?.int ?? 0
    }
    // More than there may be of other lists. That takes long on a busy machine, so each wait is for a few.
    while case let known = try highestID(), known <= Connection.maxUnreadMessages + 50 {
      try waitUntil("further reports") { try highestID() > known + 50 }
    }
    try client.stopCamera()
    let ids = try client.listsSoFar().joined().compactMap(\.sighting?.trackingID)
    #expect(try ids == Array(1...highestID()))
  }

  @Test func aLargeCallGetsThroughWhileEventsWait() throws {
    let frame = try Label.picture().pixels
    let daemon = try Daemon(playing: y4m("W320 H240 F1000:1 Cmono", frames: [frame]), named: "clip.y4m")
    let (client, observer) = (try daemon.connect(), try daemon.connect())
    try client.startCamera()
    try waitUntil("the socket to fill") { try observer.status().bufferedBytes > 0 }
    let large = try Image.sheet(width: 1500, height: 1500, with: [(Label.picture(), 0, 0)])
    #expect(
      try client.analyzeImage(Array("P5 1500 1500 255\n".utf8) + large.pixels).map(\.text) == [Label.text])
  }

  @Test func configureReplacesWhatAnyEarlierCallSet() throws {
    let daemon = try Daemon.showing(Label.picture())
    let client = try daemon.connect()
    try client.startCamera(scan: ScanOptions(formats: [.aztec]))
    try client.call("configure", ["scanWindow": [0.9, 0.9, 1.0, 1.0]])
    try client.configure(ScanOptions())
    #expect(try client.freshTexts(count: 1) == [Label.text])
    withExtendedLifetime(daemon) {}
  }

  @Test func formatsAndReasonsOfALaterDaemonArePassedOver() throws {
    let corners = Quad([1, 2], [3, 4], [5, 6], [7, 8])
    let barcode = Barcode(format: .qr, bytes: [65], text: "A", corners: corners)
    #expect(try [Barcode](wire: [["format": "LATER"], barcode.wire]) == [barcode])
    let hints = [ScanHint(corners: corners, reason: .cutOff)]
    let list = try #require(hints.wire.list) + [["reason": "later"]]
    #expect(try BridgeNotice(MethodCall("onScanHint", .list(list))) == .hints(hints))
  }
}
