import BridgeClient
import Posix
import TestSupport

extension ClientProcess {
  /// One visit to the daemon, which ends without a goodbye.
  func misbehave() throws {
    if random.isOne(in: 2) { return try stallWithRawBytes() }
    let client = try connect()
    defer { withExtendedLifetime(client) {} }
    let report: ScanOptions.Report = random.isOne(in: 2) ? .once : .continuous
    let texture = try client.startCamera(anyCamera(), scan: ScanOptions(report: report))
    guard random.isOne(in: 3) else { return stall() }
    let reader = try client.attach(textureID: texture)
    // A reader outlasts its connection.
    if random.isOne(in: 4) { client.close() }
    for _ in 0..<random.number(1..<8) { try checkFrame(from: reader, holding: random.milliseconds(0..<800)) }
  }

  /// Sends as much of something as the socket takes, and reads nothing.
  private func stallWithRawBytes() throws {
    let start = RawClient.frame(
      MethodCall("startCamera", ["device": .string(anyCamera().device ?? "")]), id: 1)
    let picture = RawClient.frame(MethodCall("analyzeImage", ["bytes": .bytes(footage.still)]), id: 2)
    let status = RawClient.frame(MethodCall("getStatus"), id: 3)
    // Texture 1 is the busy camera's. The reply's descriptors stay in the socket.
    let attach = RawClient.frame(MethodCall("attach", 1), id: 4, channel: Channel.texture)
    let bytes: [UInt8] =
      switch random.number(0..<7) {
      case 0: []
      case 1: start + random.bytes(40)
      case 2: start + picture.prefix(random.number(picture.indices))
      case 3: picture + picture
      case 4: start + attach
      case 5: repeatElement(status, count: random.number(1..<1000)).reduce(into: start, +=)
      default: start
      }
    let client = try connectRaw()
    defer { withExtendedLifetime(client) {} }
    _ = try client.socket.send(bytes[...], waits: false)
    if random.isOne(in: 5) { client.socket.stopSending() }
    if !random.isOne(in: 3) { stall() }
  }

  private func stall() { pause(for: random.milliseconds(0..<4000)) }
}
