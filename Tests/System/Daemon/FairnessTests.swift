import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// A frozen worker stands for one whose picture takes very long.
@Suite(.serialized)
struct FairnessTests {
  private let daemon: Daemon
  private let file: [UInt8]
  private let other: BridgeClient

  init() throws {
    daemon = try Daemon.showingNothing()
    file = try PNG.encode(Label.picture())
    other = try daemon.connect()
  }

  private func call(_ file: [UInt8], id: UInt32) -> [UInt8] {
    RawClient.frame(MethodCall("analyzeImage", ["bytes": .bytes(file)]), id: id)
  }

  /// Sends calls, and waits until the daemon has taken them.
  private func hand(_ calls: [UInt8], from sender: RawClient) throws {
    try sender.send(calls + RawClient.frame(MethodCall("getPreviewWidth"), id: 99))
    try #require(try sender.nextReply()?.id == 99)
  }

  /// A new client, with `slow` in a frozen worker.
  private func stuckClient(with slow: [UInt8]) throws -> (sender: RawClient, worker: ProcessEntry) {
    let sender = try RawClient(daemon)
    try sender.send(call(file, id: 1))
    _ = try sender.nextReply()
    let worker = try #require(daemon.process.children.first { !$0.isStopped })
    kill(worker.id, SIGSTOP)
    try waitUntil("the worker to stop") { worker.isStopped }
    try hand(call(slow, id: 2), from: sender)
    return (sender, worker)
  }

  @Test func smallPicturePassesAnotherClientsSlowOne() throws {
    let (sender, worker) = try stuckClient(with: file)
    #expect(try other.analyzeImage(file).map(\.text) == [Label.text])
    #expect(worker.isStopped)
    kill(worker.id, SIGCONT)
    #expect(try sender.nextReply()?.response.result(of: "")[0]?["text"] == "hello")
  }

  @Test func departedClientsPicturesAreDropped() throws {
    let (sender, worker) = try stuckClient(with: file)
    try hand(call(file, id: 3), from: sender)
    #expect(try other.status().bufferedBytes == file.count)
    sender.socket.hangUp()
    try waitUntil("the client to be gone") { try other.status().clients == 1 }
    #expect(!worker.isRunning)
    #expect(try other.status().bufferedBytes == 0)
    #expect(try other.status().activity.workerRestarts == 0)
    #expect(try other.analyzeImage(file).map(\.text) == [Label.text])
  }

  /// With three workers frozen, the one that is left must alternate, and take up the long file where it was.
  @Test(arguments: ["tiff:-", "gif:-"])
  func clientsTakeTurnsAPageEachWhenAllWorkersAreBusy(recipe: String) throws {
    let frozen = try (1...3).map { _ in try stuckClient(with: file) }
    let (sender, worker) = try stuckClient(with: Label.picture().saved("-duplicate 2 \(recipe)"))
    let latecomer = try RawClient(daemon)
    try hand(call(file, id: 1), from: latecomer)
    #expect(daemon.process.children.count == 4)

    // Epoll lists descriptors in the order in which they became readable.
    let replies = try Epoll()
    try replies.add(sender.socket.descriptor, for: .input, token: 1)
    try replies.add(latecomer.socket.descriptor, for: .input, token: 2)
    kill(worker.id, SIGCONT)
    var order: [UInt64] = []
    try replies.wait(until: .now + patience) { token, _ in order.append(token) }
    #expect(order.first == 2)
    let pages = try sender.nextReply()?.response.result(of: "").list?.map { $0["page"]?.int }
    #expect(pages == [1, 2, 3])
    withExtendedLifetime(frozen) {}
  }

  @Test func clientThatFillsTheQueueGivesWayToAnother() throws {
    let (sender, _) = try stuckClient(with: file)
    try hand((101...164).flatMap { call(file, id: $0) }, from: sender)
    #expect(try other.analyzeImage(file).map(\.text) == [Label.text])
    let refused = try #require(try sender.nextReply())
    #expect(refused.id == 164)
    #expect(try refusal { try refused.response.result(of: "") } == "limit_exceeded")
  }

  @Test func oneClientCannotTakeEveryReader() throws {
    let greedy = try daemon.connect()
    let texture = try greedy.startCamera()
    var readers = try (1...8).map {
      try greedy.attach(textureID: texture, maxWidth: $0 < 5 ? nil : $0, maxHeight: nil)
    }
    #expect(try refusal { try greedy.attach(textureID: texture) } == "limit_exceeded")
    try other.startCamera()
    try greedy.stopCamera()
    try greedy.startCamera()
    #expect(try refusal { try greedy.attach(textureID: texture) } == "limit_exceeded")
    readers.removeLast()
    readers.append(try greedy.attach(textureID: texture))
    #expect(try other.attach(textureID: texture).nextImage().info.width == 320)
    withExtendedLifetime(readers) {}
  }
}
