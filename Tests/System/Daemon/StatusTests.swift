import BridgeClient
import Pixels
import Posix
import TestSupport
import Testing

struct StatusTests {
  @Test func statusCountsWhatTheCameraDidAndKeepsTheTotals() throws {
    let good = try Label.picture().saved("jpeg:-")
    let folder = try TemporaryFolder()
    let clip = try folder.write(good + good[..<(good.count / 2)] + [0xff, 0xd9] + good, to: "clip.mjpeg")
    let daemon = try Daemon(cameras: [clip], in: folder)
    let client = try daemon.connect()

    let fresh = try client.status()
    #expect(try "bridged \(fresh.versions["bridged"] ?? "")" == daemon.run("--version").lines.first)
    #expect(["zbar", "zxing"].allSatisfy { fresh.versions[$0]?.split(separator: ".").count == 3 })
    #expect(fresh.versions["zbar"] != "0.0.0")
    #expect(fresh.formats?.isSuperset(of: [.qr, .rMQR, .dataBarLimited]) == true)
    #expect(fresh.processID == Int(daemon.process.id) && fresh.clients == 1 && fresh.cameras.isEmpty)
    #expect(fresh.activity.framesCaptured == 0 && fresh.activity.scanLatency == nil)

    try client.startCamera()
    for _ in 1...5 { _ = try client.nextBarcodes() }
    let running = try client.status()
    let (activity, latency) = (running.activity, try #require(running.activity.scanLatency))
    #expect(activity.framesScanned >= 5 && activity.framesCaptured >= activity.framesScanned - 1)
    #expect(activity.framesDropped >= 1 && activity.workerRestarts == 0)
    #expect(.zero < latency.median && latency.median <= latency.p95 && latency.p95 <= latency.max)
    #expect(latency.max <= running.uptime + .milliseconds(1))
    #expect(running.cameras == [.init(path: clip, state: .running, clients: 1, activity: activity)])

    try client.stopCamera()
    let stopped = try client.status()
    #expect(stopped.cameras.isEmpty && stopped.activity.framesScanned >= activity.framesScanned)
  }

  @Test(arguments: [false, true])
  func logIsQuietUnlessAskedAndNeverHoldsAPayload(isVerbose: Bool) throws {
    let folder = try TemporaryFolder()
    let picture = try PNG.encode(Label.picture())
    let daemon = try Daemon(
      cameras: [folder.write(picture, to: "label.png")], options: isVerbose ? ["--verbose"] : [], in: folder)
    let client = try daemon.connect()
    try client.startCamera()
    _ = try client.nextBarcodes()
    _ = try client.analyzeImage(picture)
    #expect(try refusal { try client.call("configure", ["formats": [.string(Label.text)]]) } != nil)
    try client.stopCamera()

    let events = daemon.program.errors.split(separator: "\n").map { $0.split(separator: " ")[1] }
    #expect(events == (isVerbose ? ["listening", "process", "opened", "closed"] : ["listening"]))
    #expect(!daemon.program.errors.contains(Label.text))
  }
}
