import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

struct DetectionTests {
  /// Within half a module.
  private func expect(_ barcode: Barcode, at corners: [Point]) {
    let errors = zip(barcode.corners.points, corners).map { max(abs($0.x - $1.x), abs($0.y - $1.y)) }
    #expect(errors.allSatisfy { $0 <= 3 }, "\(barcode.corners.points)")
  }

  @Test func eventHasTheKeysAndTypesThatDartCasts() throws {
    let daemon = try Daemon.showing(Label.picture())
    let connection = try Connection(path: daemon.socketPath)
    let started = Instant.now
    _ = try connection.send(MethodCall("startCamera"), on: "barcode_scan", until: .now + patience)
    let event = try waitFor("a barcode") {
      try connection.nextMessage(until: .now).flatMap { $0.arguments == [] ? nil : $0 }
    }
    #expect(event.method == "onBarcodeDetected" && event.arguments.count == 1)
    let barcode = try #require(event.arguments[0])
    #expect(barcode["format"] == "QR_CODE" && barcode["text"] == "hello" && barcode["gs1"] == false)
    #expect(barcode["barcodeBytes"] == .bytes(Array("hello".utf8)))
    for key in ["x1", "y1", "x2", "y2", "x3", "y3", "x4", "y4", "angle", "trackingId", "frame"] {
      #expect(barcode[key]?.typeName == "int", "\(key)")
    }
    #expect((started.microseconds...Instant.now.microseconds).contains(Int64(barcode["timestamp"]?.int ?? 0)))
  }

  @Test(arguments: [0, 90])
  func cornersAreTheSymbolsOwnInTexturePixels(rotation: Int) throws {
    let daemon = try Daemon.showing(Label.picture())
    let client = try daemon.connect()
    try client.call("startCamera", ["rotation": ChannelValue(rotation)])
    let barcode = try client.nextBarcodes()[0]
    let upright: [Point] = [[60, 40], [186, 40], [186, 166], [60, 166]]
    expect(barcode, at: rotation == 0 ? upright : upright.map { Point(240 - $0.y, $0.x) })
    #expect([359, 0, 1].contains((barcode.angle - rotation + 360) % 360))
  }

  @Test func clientsOfOneCameraEachGetTheirOwnFormats() throws {
    let symbols = [
      (try Zint.draw("QRCODE", "square"), 40, 40), (try Zint.draw("CODE128", "bars", module: 2), 220, 40),
    ]
    let daemon = try Daemon.showing(.sheet(width: 480, height: 200, with: symbols))
    let (all, some) = (try daemon.connect(), try daemon.connect())
    try all.startCamera()
    try some.startCamera(scan: ScanOptions(formats: [.code128]))
    #expect(try all.nextBarcodes { $0.count > 1 }.map(\.text).sorted() == ["bars", "square"])
    #expect(try some.nextBarcodes().map(\.text) == ["bars"])
    try some.configure(ScanOptions(formats: [.qr]))
    #expect(try some.nextBarcodes { $0.contains { $0.format == .qr } }.map(\.text) == ["square"])
  }

  @Test func emptyListFollowsWhenTheCodeLeaves() throws {
    let (label, blank) = (try Label.picture().pixels, Image.sheet(width: 320, height: 240).pixels)
    let clip = y4m("W320 H240 Cmono", frames: [label])
    let daemon = try Daemon(playing: clip, named: "clip.y4m")
    let client = try daemon.connect()
    try client.startCamera()
    _ = try client.nextBarcodes()
    // In place and at the same length, so that the camera is never lost.
    try Descriptor.open(daemon.folder["clip.y4m"], for: .device).write(
      y4m("W320 H240 Cmono", frames: [blank]))
    _ = try client.nextBarcodes(where: \.isEmpty)
    #expect(!daemon.program.errors.contains("lost"))
  }

  @Test func demoCameraShowsSixFormats() throws {
    let daemon = try Daemon(cameras: ["demo"])
    let client = try daemon.connect()
    try client.startCamera()
    var seen: [BarcodeFormat: String] = [:]
    _ = try client.nextBarcodes { barcodes in
      for barcode in barcodes { seen[barcode.format] = barcode.text }
      return seen.count >= 6
    }
    #expect(
      seen == [
        .qr: "https://flutter.dev", .ean13: "5901234123457", .dataMatrix: "LOT 2207-A", .code128: "BIN-0042",
        .aztec: "GATE 4 SEAT 17C", .pdf417: "Parcel 7 of 9",
      ])
  }

  @Test func analyzeImageNeedsNoCameraAndSurvivesABadPicture() throws {
    let daemon = try Daemon.playingClip()
    let client = try daemon.connect()
    #expect(try refusal { try client.analyzeImage([1, 2, 3]) } == "bad_image")
    let barcodes = try client.analyzeImage(PNG.encode(Label.picture()))
    #expect(barcodes.map(\.text) == [Label.text] && barcodes.first?.sighting == nil)
    #expect(daemon.cameraOpenCount == 0)
  }

  @Test(arguments: [SIGKILL, SIGSTOP])
  func workerThatDiesOrHangsIsReplacedWhileThePreviewGoesOn(signal: Int32) throws {
    let daemon = try Daemon.showing(Label.picture())
    let client = try daemon.connect()
    let reader = try client.attach(textureID: client.startCamera())
    _ = try client.nextBarcodes()
    let worker = try #require(daemon.process.children.first)
    kill(worker.id, signal)
    try waitUntil("the signal to arrive") { worker.isStopped || !worker.isRunning }

    let struck = Instant.now
    try waitUntil("a later frame") { try reader.nextImage().info.timestamp > struck }
    let barcodes = try client.nextBarcodes { ($0.first?.sighting?.timestamp ?? 0) > struck.microseconds }
    #expect(barcodes.map(\.text) == [Label.text])
    #expect(daemon.process.children.count == 1 && !daemon.process.children.contains(worker))
    #expect(daemon.program.errors.contains(signal == SIGKILL ? "signal 9" : "gave no answer"))
  }
}
