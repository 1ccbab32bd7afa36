import BridgeClient
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(5)))
struct DetectionSequenceTests {
  @Test func listsArriveInOrder() async throws {
    let daemon = try Daemon.showing(Label.picture())
    defer { withExtendedLifetime(daemon) {} }
    let client = try daemon.connect()
    try client.startCamera()
    var frames: [Int] = []
    for try await barcodes in client.detections.filter({ !$0.isEmpty }).prefix(3) {
      #expect(barcodes.map(\.text) == [Label.text])
      frames.append(try #require(barcodes[0].sighting).frame)
    }
    #expect(frames.count == 3 && frames == Set(frames).sorted())
  }

  @Test func cancellingEndsTheSequenceAndLeavesTheClientUsable() async throws {
    let daemon = try Daemon.showing(Label.picture())
    defer { withExtendedLifetime(daemon) {} }
    let client = try daemon.connect()
    try client.startCamera(scan: ScanOptions(report: .once))
    let (received, receipts) = AsyncStream<Void>.makeStream()
    let listener = Task {
      defer { receipts.finish() }
      return try await client.detections.reduce(0) { count, _ in
        receipts.yield()
        return count + 1
      }
    }
    for await _ in received { listener.cancel() }
    #expect(try await listener.value == 1)
    #expect(try client.previewSize() == (320, 240))
  }

  @Test func lostDaemonIsThrown() async throws {
    let daemon = try Daemon.showing(Label.picture())
    let client = try daemon.connect()
    try client.startCamera(scan: ScanOptions(report: .once))
    await #expect(throws: ConnectionError.disconnected) {
      for try await _ in client.detections { daemon.program.process.kill() }
    }
  }
}
