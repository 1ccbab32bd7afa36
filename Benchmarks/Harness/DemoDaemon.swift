import BridgeClient
import Glibc
import Posix

/// A daemon on the demo camera, for as long as a closure runs.
struct DemoDaemon {
  private static let startTime: Duration = .seconds(10)

  let client: BridgeClient
  private let process: ChildProcess

  static func with<Result>(_ bridged: String, _ body: (DemoDaemon) throws -> Result) throws -> Result {
    let folder = "\(CurrentProcess.environment["TMPDIR"] ?? "/tmp")/bridged-bench-\(CurrentProcess.id)"
    try FileSystem.makeFolder(folder, permissions: 0o700)
    defer {
      for name in (try? FileSystem.names(in: folder)) ?? [] { try? FileSystem.remove("\(folder)/\(name)") }
      rmdir(folder)
    }
    let socket = folder + "/bridged.sock"
    let process = try ChildProcess(
      bridged, arguments: ["bridged", "serve", "--camera", "demo", "--socket", socket])
    defer {
      process.send(SIGTERM)
      _ = process.wait()
    }
    let deadline = Instant.now + startTime
    while Instant.now < deadline {
      if let client = try? BridgeClient(socketPath: socket) {
        return try body(DemoDaemon(client: client, process: process))
      }
      usleep(10_000)
    }
    throw Spoiled("\(bridged) did not start serving")
  }

  /// The processor time that the daemon and its workers use, in milliseconds a second.
  func load(overSeconds seconds: UInt32) throws -> Double {
    let family = try [process.id] + workers()
    let (start, before) = (Instant.now, family.map(Self.processorTime))
    sleep(seconds)
    let used = zip(before, family.map(Self.processorTime)).reduce(Duration.zero) { sum, times in
      guard let before = times.0, let after = times.1 else { return sum }
      return sum + (after - before)
    }
    return used / (Instant.now - start) * 1000
  }

  private func workers() throws -> [Int32] {
    try FileSystem.names(in: "/proc").compactMap { Int32($0) }
      .filter { processStatus("PPid", of: $0) == "\(process.id)" }
  }

  /// Nil for a process that has gone.
  private static func processorTime(of id: Int32) -> Duration? {
    var (clock, time) = (clockid_t(), timespec())
    guard clock_getcpuclockid(id, &clock) == 0, clock_gettime(clock, &time) == 0 else { return nil }
    return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
  }
}
