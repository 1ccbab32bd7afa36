import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

/// The camera shows another ticket in each frame, as fast as it can, so that events pile up quickly.
@Suite(.serialized)
struct StalledClientTests {
  private let daemon: Daemon
  private let observer: BridgeClient

  init() throws {
    let frames = try (1...7).map {
      Image.sheet(width: 64, height: 64, with: [(try Zint.draw("QRCODE", "ticket \($0)", module: 2), 11, 11)])
        .pixels
    }
    daemon = try Daemon(playing: y4m("W64 H64 F1000:1 Cmono", frames: frames), named: "clip.y4m")
    observer = try daemon.connect()
  }

  @Test func continuousListsGiveWayToTheNewest() throws {
    let stalled = try daemon.connect()
    try stalled.startCamera(scan: ScanOptions(formats: [.qr]))
    try waitUntil("the socket to fill") { try observer.status().bufferedBytes > 0 }
    let scans = try observer.status().activity.framesScanned
    try waitUntil("many more scans") { try observer.status().activity.framesScanned > scans + 500 }
    let status = try observer.status()
    #expect(status.bufferedBytes < 1000 && status.clients == 2)

    let frames = try stalled.listsSoFar().compactMap { $0.first?.sighting?.frame }
    #expect(frames == frames.sorted())
    #expect(zip(frames, frames.dropFirst()).contains { $1 - $0 >= 500 })
  }

  @Test func clientTooFarBehindOnOnceListsIsDisconnectedAndTheLogSaysWhy() throws {
    let stalled = try daemon.connect()
    try stalled.call("startCamera", ["formats": ["qr"], "report": "once", "forgetAfterMs": 0])
    try observer.startCamera(scan: ScanOptions(formats: [.qr]))
    while try observer.status().clients == 2 { _ = try observer.nextBarcodes() }
    #expect(daemon.program.errors.contains("it has stopped reading"))
    #expect(!daemon.program.errors.contains("ticket"))
    #expect(throws: ConnectionError.disconnected) { try stalled.call("getPreviewWidth") }
    #expect(try observer.freshTexts(count: 1).count == 1)
  }

  @Test func clientThatOnlyWritesIsNoLongerRead() throws {
    let flooder = try RawClient(daemon)
    let calls = Array(
      repeatElement(RawClient.frame(MethodCall("getPreviewWidth"), id: 1), count: 1000).joined())
    var sent = 0
    // Between two of the observer's calls the daemon has looked at every socket.
    while let count = try flooder.socket.send(calls[(sent % calls.count)...], waits: false) {
      sent += count
      try #require(try observer.status().bufferedBytes < 1 << 20)
    }
    #expect(try flooder.nextReply()?.response == .success(1920))
  }
}
