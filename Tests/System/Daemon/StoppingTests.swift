import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// Stopping the scanning, and being stopped.
struct StoppingTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon(playing: y4m("W320 H240 Cmono", frames: [Label.picture().pixels]), named: "clip.y4m")
    client = try daemon.connect()
  }

  @Test func previewRunsWithNoWorkerUntilScanningIsTurnedOn() throws {
    var options = ScanOptions()
    options.isScanning = false
    let reader = try client.attach(textureID: client.startCamera(scan: options))
    _ = try reader.nextImage(after: 10)
    #expect(try daemon.process.children.isEmpty && client.status().activity.framesScanned == 0)
    #expect(try client.listsSoFar() == [])

    try client.configure(ScanOptions())
    #expect(try #require(client.nextBarcodes().first?.sighting).frame > 10)

    try client.configure(options)
    _ = try client.listsSoFar()
    let before = try client.status().activity
    _ = try reader.nextImage(after: UInt64(before.framesCaptured + 10))
    // One scan may have been under way.
    #expect(try client.status().activity.framesScanned <= before.framesScanned + 1)
    #expect(try client.listsSoFar() == [])
  }

  @Test func anotherClientScansOnMeanwhile() throws {
    try client.call("startCamera", ["scanning": false, "stopAfterFirst": true, "hints": true])
    let other = try daemon.connect()
    try other.startCamera()
    for _ in 1...3 { _ = try other.nextBarcodes() }
    #expect(try client.status().cameras.map(\.clients) == [2])
    #expect(try client.nextNotice(timeout: .zero) == nil)
  }

  @Test func stoppedFollowsTheLastListAndNeverTheClientsOwnStop() throws {
    try client.call("startCamera", ["stopAfterFirst": true])
    _ = try client.nextBarcodes()
    #expect(try client.nextNotice(timeout: patience) == .cameraStopped)

    try client.call("startCamera", ["stopAfterFirst": false, "report": "once"])
    _ = try client.nextBarcodes()
    try client.stopCamera()
    #expect(try client.nextNotice(timeout: .zero) == nil)
  }

  @Test func nextEventPassesOverStopped() throws {
    try client.call("startCamera", ["stopAfterFirst": true])
    _ = try client.nextBarcodes()
    try client.stopCamera()
    #expect(try client.nextEvent(timeout: .zero) == nil)
  }

  @Test func stopCameraAfterStopAfterFirstWaitsForTheDevice() throws {
    // Large frames with no pause between them keep the capture thread from closing at once.
    let sheet = Image.sheet(
      width: 3000, height: 2000, with: [(try Zint.draw("QRCODE", "big", module: 12), 99, 99)])
    try daemon.folder.write(y4m("W3000 H2000 F1000:1 Cmono", frames: [sheet.pixels]), to: "clip.y4m")
    for _ in 1...3 {
      let reader = try client.attach(textureID: #require(client.call("startCamera", ["scanning": false]).int))
      try client.call("configure", ["scanning": true, "stopAfterFirst": true])
      _ = try client.nextBarcodes()
      try client.stopCamera()
      #expect(try client.status().cameras.isEmpty && daemon.cameraOpenCount == 0)
      withExtendedLifetime(reader) {}
    }
  }
}
