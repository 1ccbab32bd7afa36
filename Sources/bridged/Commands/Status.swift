import BridgeClient
import Posix

extension Command {
  static let status: Command = Command(
    name: "status", summary: "Show what a daemon is doing: its clients, cameras and counts",
    flags: [.socket, .json]
  ) { invocation in
    let daemon = try BridgeClient(socketPath: invocation.value("socket"), timeout: DaemonLauncher.patience)
    if invocation.has("json") {
      try emit(daemon.call("getStatus").json)
    } else {
      try emit(daemon.status().report)
    }
    return 0
  }
}

extension DaemonStatus {
  /// The daemon with its totals, then each open camera with its own.
  fileprivate var report: String {
    let version = versions["bridged"] ?? "of an unknown version"
    let heading = "bridged \(version.escaped), process \(processID), up \(uptime.inTwoUnits)"
    // The connection that asks is of no interest.
    let rows: [(String, String)] = [
      ("clients", "\(clients - 1)"), ("cameras", cameras.isEmpty ? "none open" : "\(cameras.count) open"),
    ]
    let daemon = heading + "\n" + Command.table(rows + activity.rows)
    return ([daemon] + cameras.map(\.report)).joined(separator: "\n\n")
  }
}

extension DaemonStatus.Camera {
  fileprivate var report: String {
    let heading = "\(path.escaped): \(state?.rawValue ?? "in an unknown state")"
    return heading + "\n" + Command.table([("clients", "\(clients)")] + activity.rows)
  }
}

extension DaemonStatus.Activity {
  fileprivate var rows: [(String, String)] {
    let latency = scanLatency.map {
      "\($0.median.inMilliseconds) median, \($0.p95.inMilliseconds) p95, \($0.max.inMilliseconds) at most"
    }
    return [
      ("frames", "\(framesCaptured) captured, \(framesScanned) scanned, \(framesDropped) damaged"),
      ("scan latency", latency ?? "no scan yet"), ("worker restarts", "\(workerRestarts)"),
    ]
  }
}

extension Duration {
  /// Such as "3 h 20 min".
  fileprivate var inTwoUnits: String {
    let seconds = components.seconds
    let minutes = seconds / 60
    let hours = minutes / 60
    if minutes == 0 { return "\(seconds) s" }
    if hours == 0 { return "\(minutes) min \(seconds % 60) s" }
    if hours < 24 { return "\(hours) h \(minutes % 60) min" }
    return "\(hours / 24) d \(hours % 24) h"
  }

  fileprivate var inMilliseconds: String { "\(Double(microseconds / 100) / 10) ms" }
}
