import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// What an app learns of its items, and what it can hand back.
@Suite(.serialized)
struct FollowItemTests {
  private let once = ScanOptions(formats: [.qr], report: .once)

  private func nextItems(of client: BridgeClient, where condition: ([ItemPlace]) -> Bool) throws
    -> [ItemPlace]
  {
    try waitFor("a list of items") {
      guard case .items(let places) = try client.nextNotice(timeout: .seconds(1)) else { return nil }
      return condition(places) ? places : nil
    }
  }

  @Test func anItemCanBeFollowedUntilItHasGone() throws {
    let stage = try Stage()
    let client = try stage.daemon.connect()
    var options = once
    options.followsItems = true
    try client.startCamera(scan: options)
    let code = try Zint.draw("QRCODE", "ticket")
    try stage.show([(code, 50, 50)])
    let id = try client.nextBarcodes().first?.sighting?.trackingID
    try stage.show([(code, 320, 50)])
    let moved = try nextItems(of: client) { $0.first?.corners.centre.x ?? 0 > 300 }
    #expect(moved.map(\.trackingID) == [id] && moved.map(\.state) == [.visible])
    try stage.show([], for: .milliseconds(1100))
    #expect(try nextItems(of: client) { $0.first?.state != .visible }.map(\.trackingID) == [id])
    _ = try nextItems(of: client, where: \.isEmpty)
  }

  @Test func aMemoryCarriesWhatWasToldToAnotherDaemon() throws {
    let first = try Daemon.showing(Label.picture())
    let client = try first.connect()
    try client.startCamera(scan: once)
    let id = try client.nextBarcodes().first?.sighting?.trackingID
    first.program.process.kill()
    #expect(throws: ConnectionError.disconnected) { try client.nextBarcodes() }

    let other = try Zint.draw("QRCODE", "other", module: 3)
    let second = try Daemon.showing(
      .sheet(width: 320, height: 240, with: [(Label.picture(), 0, 0), (other, 230, 150)]))
    let successor = try second.connect()
    try successor.startCamera(scan: once, memory: client.itemMemory)
    let news = try successor.nextBarcodes()
    #expect(news.map(\.text) == ["other"] && news.first?.sighting?.trackingID != id)
    try waitUntil("more scans") { try successor.status().activity.framesScanned > 15 }
    #expect(try successor.listsSoFar() == [])
  }

  @Test func afterAStopOnlyAMemoryKeepsAnItemFromBeingReportedAgain() throws {
    let stage = try Stage()
    let client = try stage.daemon.connect()
    let ticket = (try Zint.draw("QRCODE", "ticket"), 50, 50)
    try client.startCamera(scan: once)
    for (remembers, expected) in [(true, ["ticket"]), (false, []), (true, ["ticket"])] {
      try stage.show([ticket])
      #expect(try client.textsSoFar() == expected)
      try client.stopCamera()
      try client.startCamera(scan: once, memory: remembers ? client.itemMemory : nil)
    }
  }

  @Test(arguments: [.bytes([]), .bytes([13, 0]), "text"] as [ChannelValue])
  func whatIsNoMemoryIsRefused(memory: ChannelValue) throws {
    let daemon = try Daemon.showingNothing()
    #expect(try refusal { try daemon.connect().call("startCamera", ["memory": memory]) } == "bad_arguments")
  }
}
