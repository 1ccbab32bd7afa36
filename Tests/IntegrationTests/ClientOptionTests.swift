import BridgeClient
import Posix
import TestSupport
import Testing

/// What the Swift client sends, since an older daemon refuses any key that it does not know.
struct ClientOptionTests {
  @Test func defaultsAreNotSent() {
    #expect(CameraOptions().wireEntries.isEmpty && ScanOptions().wireEntries(resetting: []).isEmpty)
  }

  @Test func onlyWhatIsSetOrWasSetIsSent() {
    var options = ScanOptions(report: .once)
    options.wantsHints = true
    let sent = options.wireEntries(resetting: ["report", "scanning", "device"])
    #expect(ChannelValue.map(sent) == ["report": "once", "scanning": .null, "hints": true])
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
