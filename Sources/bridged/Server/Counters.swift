import BridgeProtocol

/// What `getStatus` counts, for one camera or for the whole daemon.
@MainActor
final class Counters {
  enum Event {
    case captured
    case dropped
    case scanned(latency: Duration)
    case workerRestart
  }

  static let daemon: Counters = Counters(partOf: nil)

  private static let latenciesKept: Int = 256

  private let whole: Counters?
  private var counts: DaemonStatus.Activity = DaemonStatus.Activity()
  private var latencies: [Duration] = []

  /// Each event also counts for `whole`.
  init(partOf whole: Counters?) { self.whole = whole }

  var activity: DaemonStatus.Activity {
    var activity = counts
    let sorted = latencies.sorted()
    activity.scanLatency = sorted.last.map {
      DaemonStatus.Latency(median: sorted[sorted.count / 2], p95: sorted[sorted.count * 95 / 100], max: $0)
    }
    return activity
  }

  func count(_ event: Event) {
    switch event {
    case .captured: counts.framesCaptured += 1
    case .dropped: counts.framesDropped += 1
    case .workerRestart: counts.workerRestarts += 1
    case .scanned(let latency):
      if latencies.count < Self.latenciesKept { latencies.append(.zero) }
      latencies[counts.framesScanned % Self.latenciesKept] = max(.zero, latency)
      counts.framesScanned += 1
    }
    whole?.count(event)
  }
}
