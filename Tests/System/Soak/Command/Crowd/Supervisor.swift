import BridgeClient
import Glibc
import Posix
import TestSupport

/// Runs the soak in rounds. After each, only the witness stays, and the daemon must be as it was before.
final class Supervisor {
  private static let longestRoundSeconds: Int = 30
  private static let fewestRounds: Int = 3

  private let settings: Settings
  private let daemon: Daemon
  private let crowd: Crowd
  private let saboteur: Saboteur
  private var random: SeededGenerator
  private var workerKills: Int = 0
  private var peak: (descriptors: Int, memoryKiB: Int) = (0, 0)

  private var scores: Scoreboard { crowd.scores }

  init(_ settings: Settings) throws {
    self.settings = settings
    random = SeededGenerator(seed: ~UInt64(settings.seed))
    let folder = try TemporaryFolder()
    let footage = try Footage.write(to: folder)
    daemon = try Daemon(cameras: Footage.Camera.allCases.map(footage.path), in: folder)
    saboteur = try Saboteur(settings.sabotage, of: daemon)
    crowd = try Crowd(settings, footage: footage)
  }

  /// Returns what went wrong.
  func run() -> [String] {
    var failures: [String] = []
    do { try runRounds() } catch { failures.append("\(error)") }
    crowd.dismissWitness()
    daemon.program.process.send(SIGTERM)
    if (try? daemon.program.wait()) != .exited(0) {
      failures.append("the daemon did not end cleanly; its last words: \(daemon.program.errors.suffix(2000))")
    }
    say(
      """
      \(scores.total(.connections)) connections; \(crowd.kills) clients killed, \(crowd.freezes) frozen; \
      \(workerKills) workers killed
      \(scores.total(.wholeFrames)) frames whole, \(scores.total(.tornFrames)) torn; \
      \(scores.total(.replies)) replies to healthy clients, \(scores.total(.missedReplies)) missed
      peak: \(peak.descriptors) descriptors, \(peak.memoryKiB) KiB
      """)
    return failures + clientFailures
  }

  private var clientFailures: [String] {
    (scores.total(.tornFrames) > 0 ? ["a frame was torn"] : [])
      + (scores.total(.missedReplies) > 0 ? ["a healthy client missed a reply"] : []) + crowd.failures
  }

  private func runRounds() throws {
    let rounds = max(Self.fewestRounds, (settings.seconds - 1) / Self.longestRoundSeconds + 1)
    try awaitScanning()
    let start = try Footprint(of: daemon.process)
    say("seed \(settings.seed), \(settings.clients) clients; at the start: \(start)")
    var warmMemoryKiB: Int?
    for round in 1...rounds where clientFailures.isEmpty {
      try storm(for: .seconds(settings.seconds) / rounds)
      try saboteur.strike()
      let rest = try settle(to: start)
      say("after round \(round) of \(rounds): \(rest)")
      guard !rest.holdsMoreHandles(than: start) else {
        throw TestFailure("descriptors, mappings or threads grew; open now: \(daemon.process.openFiles)")
      }
      let growth = rest.memoryKiB - (warmMemoryKiB ?? rest.memoryKiB)
      guard growth <= settings.memoryKiB else {
        throw TestFailure(
          "memory grew by \(growth) KiB since the first round, and \(settings.memoryKiB) are allowed")
      }
      warmMemoryKiB = warmMemoryKiB ?? rest.memoryKiB
    }
  }

  private func storm(for duration: Duration) throws {
    defer { crowd.leave() }
    try crowd.arrive()
    let end = Instant.now + duration
    // Often enough to meet scans in every phase, and seldom enough that workers get to scan.
    var workerDue = Instant.now + min(duration / 2, random.milliseconds(0..<6000))
    repeat {
      pause(for: random.milliseconds(0..<100))
      try crowd.strike()
      let now = try Footprint(of: daemon.process)
      peak = (max(peak.descriptors, now.descriptors), max(peak.memoryKiB, now.memoryKiB))
      if Instant.now > workerDue {
        daemon.process.children.randomElement(using: &random).map(killWorker)
        workerDue = .now + random.milliseconds(0..<6000)
      }
    } while Instant.now < end
  }

  /// Kills every worker, sees scanning resume, and gives the daemon time to let go of what it held.
  private func settle(to start: Footprint) throws -> Footprint {
    let workers = daemon.process.children
    workers.forEach(killWorker)
    try waitUntil("the dead workers to be reaped") {
      !daemon.process.children.contains(where: workers.contains)
    }
    try awaitScanning()
    // What sabotage holds will not go, so a long wait would only slow its test.
    let deadline = Instant.now + (settings.sabotage == .descriptors ? .seconds(1) : patience)
    while true {
      let now = try Footprint(of: daemon.process)
      if !now.holdsMoreHandles(than: start) || Instant.now > deadline { return now }
      pause(for: .milliseconds(10))
    }
  }

  private func killWorker(_ worker: ProcessEntry) {
    if kill(worker.id, SIGKILL) == 0 { workerKills += 1 }
  }

  /// Waits until the witness has had a barcode from a frame that was captured from now on.
  private func awaitScanning() throws {
    let now = Int(Instant.now.microseconds)
    try waitUntil("the witness to get a barcode") {
      guard crowd.hasWitness else { throw TestFailure("the witness has gone") }
      return scores[Crowd.witnessSeat, .lastSighting] > now
    }
  }
}
