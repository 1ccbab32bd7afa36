import BridgeClient
import Glibc
import Pixels
import Posix
import TestSupport
import Testing

/// The daemon without descriptors, and without a reader of its log.
struct ExhaustionTests {
  @Test func runningOutOfDescriptorsRefusesNewcomersAndPasses() throws {
    let folder = try TemporaryFolder()
    let picture = try PNG.encode(Label.picture())
    let daemon = try Daemon(
      cameras: [folder.write(picture, to: "label.png"), "demo"], limits: ["--nofile=48"], in: folder)
    let (bystander, other) = (try daemon.connect(), try daemon.connect())
    try bystander.startCamera()
    _ = try bystander.nextBarcodes()

    var crowd: [BridgeClient] = []
    repeat { crowd.append(try daemon.connect()) } while try refusal { try crowd.last?.status() } == nil
    #expect(try refusal { try daemon.connect().status() } == "limit_exceeded")
    #expect(try refusal { try other.analyzeImage(picture) } == "limit_exceeded")
    #expect(try refusal { try other.call("startCamera", ["device": "demo"]) } == "limit_exceeded")

    // These cannot even be refused at once. Spinning on them would keep the event loop from sleeping.
    var queued = try (1...100).map { _ in try RawClient(daemon) }
    for _ in 1...3 { #expect(try bystander.freshTexts(count: 1) == [Label.text]) }
    try waitUntil("the event loop to sleep") { daemon.process.isAsleep }
    #expect(queued.last?.socket.hasHungUp == false)
    #expect(daemon.program.errors.split(separator: "\n").count { $0.contains("cannot accept") } == 1)

    (crowd, queued) = ([], [])
    try waitUntil("the crowd to have left") { (try? daemon.connect().status().clients) == 3 }
    #expect(try daemon.connect().analyzeImage(picture).map(\.text) == [Label.text])
  }

  @Test func floodOfBadClientsNeitherFillsTheLogNorWaitsForItsReader() throws {
    let folder = try TemporaryFolder()
    let (reader, writer) = try UnixSocket.pair()
    let daemon = try ChildProcess(
      Daemon.binary, arguments: ["bridged", "serve", "--camera", "demo", "--socket", folder["socket"]],
      errors: writer.descriptor)
    let client = try waitFor("the daemon") {
      try? BridgeClient(socketPath: folder["socket"], timeout: patience)
    }
    func sendBadHeader() throws {
      try UnixSocket.connect(to: folder["socket"]).sendAll(Array(repeating: 0xff, count: 12))
      try client.call("getPreviewWidth")
    }
    for _ in 1...2000 { try sendBadHeader() }

    var (log, buffer) = ("", [UInt8](repeating: 0, count: 1 << 20))
    try waitUntil("the log to own up") {
      let count = try reader.receive(into: &buffer, waits: false) ?? 0
      log += String(decoding: buffer[..<count], as: UTF8.self)
      try sendBadHeader()
      return log.contains("left out")
    }
    #expect(log.split(separator: "\n").count < 1000)
    #expect(daemon.kill() == .signalled(SIGKILL))
  }
}
