import BridgeClient
import TestSupport

/// A daemon on the demo camera, for as long as a closure runs.
struct DemoDaemon {
  let client: BridgeClient
  private let daemon: Daemon

  static func with<Result>(_ bridged: String, _ body: (DemoDaemon) throws -> Result) throws -> Result {
    let daemon = try Daemon(cameras: ["demo"], program: [bridged])
    defer { withExtendedLifetime(daemon) {} }
    return try body(DemoDaemon(client: daemon.connect(), daemon: daemon))
  }

  /// The processor time that the daemon and its workers use, in milliseconds a second.
  func load(overSeconds seconds: UInt32) throws -> Double {
    try processorLoad(of: daemon.process.id, overSeconds: seconds)
  }
}
