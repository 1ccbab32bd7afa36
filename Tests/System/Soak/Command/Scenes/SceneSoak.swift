import BridgeClient
import Posix
import TestSupport

/// Shows one scan worker scene after scene, checks all that it reports, and measures what it holds.
final class SceneSoak {
  /// Long enough for an empty view to rest, which takes 45 scans.
  private static let longestScene: Duration = .seconds(2)
  /// Gives ``Trend`` two samples in the last quarter.
  private static let fewestScenes: Int = 8
  private static let scenesToAnEmptyOne: Int = 7
  private static let scenesToALogLine: Int = 15
  private static let clipName: String = "scene.y4m"

  private let settings: Settings
  private let daemon: Daemon
  private let saboteur: Saboteur
  /// One gets every frame's codes. The other makes the daemon remember values and work out hints.
  private let continuous: BridgeClient
  private let once: BridgeClient
  private var random: SeededGenerator
  /// The values of this scene and the two before. Frames of an older one can no longer be under way.
  private var trueValues: Set<Value> = []
  private var lastValues: Set<Value> = []
  private var counts: (shown: Int, read: Int, reports: Int) = (0, 0, 0)
  private var workerTrend: Trend = Trend(name: "the worker")
  private var daemonTrend: Trend = Trend(name: "the daemon")

  init(_ settings: Settings) throws {
    self.settings = settings
    random = SeededGenerator(seed: UInt64(settings.seed))
    daemon = try Daemon(playing: Scene.empty(using: &random).clip, named: Self.clipName)
    saboteur = try Saboteur(settings.sabotage, of: daemon)
    continuous = try daemon.connect()
    once = try daemon.connect()
  }

  /// Returns what went wrong.
  func run() -> [String] {
    do { try showScenes() } catch {
      return ["\(error); the daemon said: \(daemon.program.errors.suffix(2000))"]
    }
    say("\(counts.shown) codes shown, \(counts.read) read, in \(counts.reports) reports; none wrong")
    let trends = [workerTrend, daemonTrend]
    for trend in trends { say(trend.summary) }
    return trends.flatMap { $0.failures(allowingKiB: settings.memoryKiB) }
  }

  private func showScenes() throws {
    var options = ScanOptions(report: .once)
    options.wantsHints = true
    try once.startCamera(scan: options)
    try continuous.startCamera()
    let worker = try waitFor("the worker to start") { daemon.process.children.first }
    let span = min(Self.longestScene, .seconds(settings.seconds) / Self.fewestScenes)
    let end = Instant.now + .seconds(settings.seconds)
    var number = 0
    while number < Self.fewestScenes || Instant.now < end {
      number += 1
      let isEmpty = number.isMultiple(of: Self.scenesToAnEmptyOne)
      try show(isEmpty ? Scene.empty(using: &random) : Scene.busy(using: &random), for: span)
      try saboteur.strike()
      guard daemon.process.children == [worker] else { throw TestFailure("the worker was replaced") }
      let footprint = try Footprint(of: worker)
      workerTrend.samples.append(footprint)
      daemonTrend.samples.append(try Footprint(of: daemon.process))
      if number.isMultiple(of: Self.scenesToALogLine) {
        say("the worker after scene \(number): \(footprint)")
      }
    }
  }

  /// Plays a scene for `span`, and longer if its plain code has yet to be read.
  private func show(_ scene: Scene, for span: Duration) throws {
    if settings.sabotage != .values { trueValues.formUnion(scene.values) }
    // In place and at the same length, so that the camera is never lost.
    try Descriptor.open(daemon.folder[Self.clipName], for: .device).write(scene.clip)
    let end = Instant.now + span
    var read: Set<Value> = []
    try waitUntil("the plain code to be read") {
      read.formUnion(try checkReports(to: continuous))
      return Instant.now > end && scene.plainValue.map(read.contains) != false
    }
    // These replies queue behind the lists that have been sent so far.
    for client in [continuous, once] {
      try client.call("getPreviewWidth")
      read.formUnion(try checkReports(to: client))
    }
    counts.shown += scene.values.count
    counts.read += read.intersection(scene.values).count
    guard scene.plainValue != nil else { return }
    trueValues = lastValues.union(scene.values)
    lastValues = scene.values
  }

  /// The values that a client has been sent since the last call.
  private func checkReports(to client: BridgeClient) throws -> [Value] {
    var values: [Value] = []
    while let event = try client.nextEvent(timeout: .zero) {
      guard case .barcodes(let barcodes) = event else { throw TestFailure("the camera said \(event)") }
      values += barcodes.map { Value(format: $0.format, text: $0.text) }
    }
    counts.reports += values.count
    if let wrong = values.first(where: { !trueValues.contains($0) }) {
      throw TestFailure("a wrong value was reported: \(wrong), and not one of \(trueValues)")
    }
    return values
  }
}
