import BridgeClient
import CPosix
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// Each limit is tried on a daemon that the kernel would end for using much memory or processor time,
/// while a bystander goes on getting barcodes.
@Suite(.serialized)
struct LimitTests {
  private let daemon: Daemon
  private let bystander: BridgeClient

  init() throws {
    let folder = try TemporaryFolder()
    // Sanitizers reserve terabytes, and run several times slower.
    let caps = cposix_is_sanitized() ? [] : ["--data=\(768 << 20)", "--cpu=20"]
    daemon = try Daemon(
      cameras: [folder.write(PNG.encode(Label.picture()), to: "label.png")], limits: caps, in: folder)
    bystander = try daemon.connect()
    try bystander.startCamera()
  }

  private func expectBystanderIsServed() throws {
    #expect(try bystander.freshTexts(count: 1) == [Label.text])
  }

  /// A call of `getPreviewWidth`, which ignores its argument, with these bytes as that argument.
  private func call(withArgument value: [UInt8], id: UInt32 = 1) -> [UInt8] {
    Frame.message(id: id, channel: Channel.scan, payload: [7, 15] + "getPreviewWidth".utf8 + value).encoded()
  }

  private func sized(_ tag: UInt8, _ count: Int) -> [UInt8] {
    [tag, 255] + withUnsafeBytes(of: UInt32(count), Array.init) + [UInt8](repeating: 0, count: count)
  }

  private func answer(on client: RawClient) throws -> String? {
    try client.nextReply().map { reply in try refusal { try reply.response.result(of: "") } ?? "served" }
  }

  private func answer(to bytes: [UInt8], on client: RawClient) throws -> String? {
    try client.send(bytes)
    return try answer(on: client)
  }

  @Test func payloadMayBe64MiB() throws {
    let client = try RawClient(daemon)
    let room = (64 << 20) - 17 - 6
    #expect(try answer(to: call(withArgument: sized(8, room)), on: client) == "served")
    #expect(
      try answer(to: Array(call(withArgument: sized(8, room + 1))[..<100]), on: client) == "limit_exceeded")
    #expect(try client.nextReply() == nil)
    try expectBystanderIsServed()
  }

  @Test func nestingMayBe128Deep() throws {
    let client = try RawClient(daemon)
    for (depth, expected) in [(129, "limit_exceeded"), (2_000_000, "limit_exceeded"), (128, "served")] {
      let lists = [UInt16](repeating: 0x010c, count: depth).withUnsafeBytes(Array.init)
      #expect(try answer(to: call(withArgument: lists + [0]), on: client) == expected)
    }
    try expectBystanderIsServed()
  }

  @Test func messageMayHoldAMillionValues() throws {
    let client = try RawClient(daemon)
    // The method's name and the list are values too.
    for (nulls, expected) in [
      (999_999, "limit_exceeded"), (60_000_000, "limit_exceeded"), (999_998, "served"),
    ] {
      #expect(try answer(to: call(withArgument: sized(12, nulls)), on: client) == expected)
    }
    try expectBystanderIsServed()
  }

  @Test func hugeOptionsGetAShortRefusal() throws {
    let (long, many) = (
      String(repeating: "é", count: 4 << 20), Array(repeating: "qr" as ChannelValue, count: 300_000)
    )
    let lengths = ChannelValue.map(Array(repeating: .init("itf", [14]), count: 100_000))
    for options: ChannelValue in [
      ["formats": .list(many)], ["lengths": lengths], ["device": .string(long)],
      .map([.init(.string(long), 1)]),
    ] {
      let error = #expect(throws: MethodError.self) { try daemon.connect().call("startCamera", options) }
      #expect(error?.code == "bad_arguments" && error?.message?.utf8.count ?? .max < 1000)
    }
    try expectBystanderIsServed()
  }

  @Test func client257IsToldWhyAndGetsInOnceAnotherLeaves() throws {
    var clients = try (2...256).map { _ in try RawClient(daemon) }
    try waitUntil("all to be accepted") { try bystander.status().clients == 256 }
    #expect(try refusal { try daemon.connect().call("getPreviewWidth") } == "limit_exceeded")
    #expect(try RawClient(daemon).nextReply() == nil)
    #expect(daemon.program.errors.contains("there are 256 clients"))
    try expectBystanderIsServed()

    clients.removeLast()
    try waitUntil("one to have left") { try bystander.status().clients == 255 }
    #expect(try daemon.connect().call("getPreviewWidth") == 1920)
    #expect(try answer(to: call(withArgument: [0]), on: clients[0]) == "served")
  }

  @Test func ringHas16Readers() throws {
    let client = try daemon.connect()
    let texture = try client.startCamera()
    let others = try (1...8).map { _ in try daemon.connect() }
    let readers = try (others + others).map { try $0.attach(textureID: $0.startCamera()) }
    for _ in 1...100 { #expect(try refusal { try client.attach(textureID: texture) } == "limit_exceeded") }
    try withExtendedLifetime(readers) { try expectBystanderIsServed() }
  }

  @Test func clientsThatStallInLargeCallsGiveWayToAModestOne() throws {
    let large = call(withArgument: sized(8, 60 << 20))
    let unfinished = Array(large[..<(large.count - 1)])
    let hoarders = try (1...16).map { _ in try RawClient(daemon) }
    for hoarder in hoarders {
      try hoarder.send(unfinished)
      #expect(try bystander.status().bufferedBytes <= 256 << 20)
    }
    #expect(try answer(to: call(withArgument: sized(8, 20 << 20)), on: RawClient(daemon)) == "served")
    try expectBystanderIsServed()

    // Three fitted beside the modest one. Each of the others has one refusal, and keeps its connection.
    let answers = try hoarders.map { try answer(to: [0], on: $0) }
    #expect(answers.count { $0 == "served" } == 3 && answers.count { $0 == "limit_exceeded" } == 13)
    for hoarder in hoarders {
      try hoarder.send(call(withArgument: [0], id: 2))
      #expect(try hoarder.nextReply()?.id == 2)
    }
    #expect(try bystander.status().bufferedBytes == 0)
  }

  @Test(arguments: [(bytes: 10, fitting: 64), (bytes: 32 << 20, fitting: 4)])
  func waitingPicturesAreBounded(picture: (bytes: Int, fitting: Int)) throws {
    let client = try RawClient(daemon)
    let call = MethodCall("analyzeImage", ["bytes": .bytes(Array(repeating: 0, count: picture.bytes))])
    try expectBystanderIsServed()
    let liveWorkers = daemon.process.children
    #expect(try answer(to: RawClient.frame(call, id: 1), on: client) == "bad_image")
    let worker = try #require(daemon.process.children.first { !liveWorkers.contains($0) })
    kill(worker.id, SIGSTOP)
    try waitUntil("the worker to stop") { worker.isStopped }

    // The first goes to the worker, and so does not wait.
    try client.send(RawClient.frame(call, id: 1))
    try waitUntil("the picture to leave the queue") {
      try answer(to: self.call(withArgument: [0]), on: client) == "served"
        && bystander.status().bufferedBytes == 0
    }
    for _ in 0..<picture.fitting { try client.send(RawClient.frame(call, id: 2)) }
    #expect(try answer(to: RawClient.frame(call, id: 3), on: client) == "limit_exceeded")
    try expectBystanderIsServed()
    kill(worker.id, SIGCONT)
    for _ in 0...picture.fitting { #expect(try answer(on: client) == "bad_image") }
  }
}
