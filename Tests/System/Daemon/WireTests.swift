import BridgeClient
import Posix
import TestSupport
import Testing

struct WireTests {
  private let daemon: Daemon
  private let client: RawClient
  private let widthCall = RawClient.frame(MethodCall("getPreviewWidth"), id: 99)

  init() throws {
    daemon = try Daemon.showingNothing()
    client = try RawClient(daemon)
  }

  private func nextErrorCode() throws -> String? {
    if case .error(let error) = try client.nextReply()?.response { error.code } else { nil }
  }

  @Test func dumpInTheProtocolDocumentIsWhatTheDaemonSays() throws {
    let text = try readText(FileSystem.parent(of: #filePath) + "/../../../protocol.md")
    let dump = text.split(separator: "\n").filter { $0.hasPrefix("C> ") || $0.hasPrefix("D> ") }
    try #require(dump.contains { $0.hasPrefix("D> ") })
    for line in dump {
      let bytes = [UInt8](hex: line.dropFirst(3).prefix { $0 != "#" })
      if line.hasPrefix("C> ") {
        try client.send(bytes)
      } else {
        try #require(try client.receive(bytes.count).hex == bytes.hex, "\(line)")
      }
    }
    client.socket.stopSending()
    #expect(try client.receive(1).isEmpty)
  }

  @Test(arguments: [("barcode_scan", "dance"), ("bridged/texture", "startCamera"), ("other", "startCamera")])
  func unknownMethodOrChannelGetsAnEmptyReply(channel: String, method: String) throws {
    try client.send(RawClient.frame(MethodCall(method), id: 5, channel: channel))
    #expect(try client.receive(12) == [UInt8](hex: "00000000 05000000 01 00 0000"))
  }

  @Test func callsSentTogetherRunInOrderAndIdZeroGetsNoReply() throws {
    try client.send(
      RawClient.frame(MethodCall("startCamera"), id: 0) + Frame.reply(id: 3, payload: []).encoded()
        + widthCall)
    client.socket.stopSending()
    #expect(try #require(try client.nextReply()) == (99, .success(320)))
    #expect(try client.nextReply() == nil)
  }

  @Test func callThatArrivesAByteAtATimeHoldsUpNobody() throws {
    let other = try daemon.connect()
    for byte in widthCall {
      try other.call("getPreviewHeight")
      try client.send([byte])
    }
    #expect(try client.nextReply()?.response == .success(1920))
  }

  @Test(arguments: [
    ("", "bad_arguments"), ("07 05 61", "bad_arguments"), ("07 01 61 0c ffffffffff", "bad_arguments"),
    ("07 01 61" + String(repeating: "0c01", count: 200) + "00", "limit_exceeded"),
  ])
  func badPayloadGetsAnErrorAndKeepsTheConnection(payload: String, code: String) throws {
    try client.send(
      Frame.message(id: 1, channel: "barcode_scan", payload: [UInt8](hex: payload)).encoded() + widthCall)
    #expect(try nextErrorCode() == code)
    #expect(try client.nextReply()?.response == .success(1920))
  }

  @Test(arguments: [
    "00000000 01000000 07 00 0000", "00000000 01000000 00 01 0000", "00000000 01000000 00 00 0100 ff",
  ])
  func badHeaderEndsOnlyThatConnection(header: String) throws {
    let other = try daemon.connect()
    try client.send([UInt8](hex: header))
    #expect(try client.receive(1).isEmpty)
    #expect(try other.call("getPreviewWidth") == 1920)
  }

  @Test func oversizedFrameIsRefusedFromItsHeaderAlone() throws {
    try client.send([UInt8](hex: "ffffffff 01000000 00 00 0000"))
    #expect(try nextErrorCode() == "limit_exceeded")
    #expect(try client.receive(1).isEmpty)
  }

  @Test func badOptionsAreRefusedAndStartNothing() throws {
    let typed = try daemon.connect()
    for options: ChannelValue in [7, ["widht": 640], ["width": 0], ["rotation": 45], ["fps": .double(.nan)]] {
      #expect(try refusal { try typed.call("startCamera", options) } == "bad_arguments")
    }
    #expect(try typed.previewSize() == (1920, 1080))
  }

  @Test func clientThatStopsReadingHoldsUpNobodyAndLosesNoReply() throws {
    let other = try daemon.connect()
    let calls = Array(repeatElement(widthCall, count: 2000).joined())
    try client.send(calls)
    #expect(try other.call("getPreviewHeight") == 1080)
    let reply = [UInt8](hex: "06000000 63000000 01 00 0000 00 03 80070000")
    #expect(try client.receive(2000 * reply.count) == Array(repeatElement(reply, count: 2000).joined()))
  }
}
