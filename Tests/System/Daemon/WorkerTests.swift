import BridgeClient
import CPosix
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

struct WorkerTests {
  private let daemon: Daemon
  private let client: BridgeClient

  init() throws {
    daemon = try Daemon.showing(Label.picture())
    client = try daemon.connect()
  }

  private func liveWorker() throws -> ProcessEntry {
    try client.startCamera()
    _ = try client.nextBarcodes()
    return try #require(daemon.process.children.first)
  }

  private func field(_ name: String, in file: String, of process: ProcessEntry) throws -> Substring? {
    try readText("/proc/\(process.id)/\(file)").split(separator: "\n").first { $0.hasPrefix(name) }?
      .dropFirst(name.count).split(whereSeparator: \.isWhitespace).first
  }

  @Test func workerHoldsOnlyItsSocketAndItsRing() throws {
    let reader = try client.attach(textureID: client.startCamera())
    let worker = try withExtendedLifetime(reader) { try liveWorker() }
    #expect(
      worker.openFiles.map { $0.prefix { $0 != ":" } } == ["/dev/null", "/dev/null", "socket", "socket"])
    #expect(Set(worker.openFiles).intersection(daemon.process.openFiles).isSubset(of: ["/dev/null"]))
  }

  @Test func workerHasAMemoryLimitAndCannotGainPrivileges() throws {
    let worker = try liveWorker()
    #expect(try field("NoNewPrivs:", in: "status", of: worker) == "1")
    #expect(try field("Max core file size", in: "limits", of: worker) == "0")
    if !cposix_is_sanitized() {
      #expect(try field("Max data size", in: "limits", of: worker) == "\(3 << 30)")
    }
  }

  @Test func workerComesWithScanningAndGoesAfterIt() throws {
    try client.startCamera(scan: .off)
    #expect(try client.takePicture()?.width == 320)
    #expect(daemon.process.children.isEmpty)
    for _ in 1...2 {
      try client.configure(ScanOptions())
      #expect(try client.freshTexts(count: 1) == [Label.text])
      try client.configure(.off)
    }
    try waitUntil("the worker to end") { daemon.process.children.isEmpty }
    try client.configure(ScanOptions())
    #expect(try client.freshTexts(count: 1) == [Label.text])
    #expect(try client.status().activity.workerRestarts == 0)
  }

  @Test func evenAFrozenWorkerDiesWithTheDaemon() throws {
    let worker = try liveWorker()
    kill(worker.id, SIGSTOP)
    try waitUntil("the worker to stop") { worker.isStopped }
    daemon.program.process.kill()
    try waitUntil("the worker to end") { !worker.isRunning }
  }

  @Test func workersThatKeepDyingAreRestartedEverMoreSlowly() throws {
    var worker = try liveWorker()
    let start = Instant.now
    for _ in 1...8 {
      kill(worker.id, SIGKILL)
      worker = try waitFor("another worker") { daemon.process.children.first { $0 != worker } }
    }
    // A floor, which a slow machine cannot break: 20 ms doubled six times, and then 2 s.
    #expect(Instant.now - start >= .milliseconds(4540))
    #expect(try client.status().activity.workerRestarts == 8)
    #expect(daemon.program.errors.split(separator: "\n").count { $0.contains("scan worker") } == 7)
    #expect(try client.freshTexts(count: 1) == [Label.text])
  }

  @Test func trackingIDOutlivesAWorker() throws {
    try client.startCamera()
    var ids: Set<Int> = []
    for restarts in 1...3 {
      let now = Instant.now.microseconds
      let seen = try client.nextBarcodes { ($0.first?.sighting?.timestamp ?? 0) > now }
      ids.insert(try #require(seen.first?.sighting).trackingID)
      #expect(ids.count == 1)
      kill(try #require(daemon.process.children.first).id, SIGKILL)
      try waitUntil("a restart") { try client.status().activity.workerRestarts == restarts }
    }
  }

  @Test func pictureThatKillsTheWorkerIsSkipped() throws {
    let file = try PNG.encode(Label.picture())
    let call = MethodCall("analyzeImage", ["bytes": .bytes(file)])
    let sender = try RawClient(daemon)
    try sender.send(RawClient.frame(call, id: 1))
    _ = try sender.nextReply()
    let worker = try #require(daemon.process.children.first)
    kill(worker.id, SIGSTOP)
    try waitUntil("the worker to stop") { worker.isStopped }
    try sender.send(RawClient.frame(call, id: 2) + RawClient.frame(call, id: 3))
    try waitUntil("the worker to have the first") { try client.status().bufferedBytes == file.count }
    kill(worker.id, SIGKILL)

    #expect(try refusal { try sender.nextReply()?.response.result(of: call.method) } == "bad_image")
    #expect(try sender.nextReply()?.response.result(of: call.method)[0]?["text"] == "hello")
    #expect(try client.status().activity.workerRestarts == 1)
  }
}
