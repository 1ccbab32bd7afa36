import Posix

/// What a daemon is doing, and has done since it started.
public struct DaemonStatus: Equatable, Sendable {
  /// The time from a frame's capture to its barcodes, over the last 256 scans.
  public struct Latency: Equatable, Sendable {
    /// Half of the scans took no longer.
    public var median: Duration
    /// 95 in 100 took no longer.
    public var p95: Duration
    /// The slowest.
    public var max: Duration

    package init(median: Duration, p95: Duration, max: Duration) {
      (self.median, self.p95, self.max) = (median, p95, max)
    }
  }

  /// The counts of one camera, or of all.
  public struct Activity: Equatable, Sendable {
    /// Frames written to a ring.
    public var framesCaptured: Int = 0
    /// Those that were scanned. The rest arrived during a scan.
    public var framesScanned: Int = 0
    /// Frames that came corrupt or cut short.
    public var framesDropped: Int = 0
    /// Nil before the first scan.
    public var scanLatency: Latency?
    /// Scan workers that died or hung.
    public var workerRestarts: Int = 0

    package init() {}
  }

  /// A camera that is open.
  public struct Camera: Equatable, Sendable {
    /// Where a camera is in its life.
    public enum State: String, Sendable { case starting, running, lost }

    /// The device node or file, or "demo".
    public var path: String
    /// Nil for a state that this client is too old to know.
    public var state: State?
    /// The connections that share it.
    public var clients: Int
    /// Counted since it opened.
    public var activity: Activity

    package init(path: String, state: State?, clients: Int, activity: Activity) {
      (self.path, self.state, self.clients, self.activity) = (path, state, clients, activity)
    }
  }

  /// Under "bridged", "zbar" and "zxing".
  public var versions: [String: String] = [:]
  /// The formats that it reads. Nil for a daemon that is too old to say.
  public var formats: Set<BarcodeFormat>?
  /// The daemon's process.
  public var processID: Int = 0
  /// The time since it started.
  public var uptime: Duration = .zero
  /// Open connections, the caller's included.
  public var clients: Int = 0
  /// The bytes held for them.
  public var bufferedBytes: Int = 0
  /// Counted over all cameras and pictures.
  public var activity: Activity = Activity()
  /// In the order of their opening.
  public var cameras: [Camera] = []

  package init() {}

  package init(wire: ChannelValue) throws(ConnectionError) {
    for entry in wire["versions"]?.entries ?? [] {
      if let name = entry.key.string { versions[name] = entry.value.string }
    }
    formats = wire["formats"]?.list.map {
      Set($0.compactMap { $0.string.flatMap(BarcodeFormat.init(rawValue:)) })
    }
    (processID, uptime) = (try wire.number("pid"), .milliseconds(try wire.number("uptimeMs")))
    (clients, bufferedBytes) = (try wire.number("clients"), try wire.number("bufferedBytes"))
    activity = try Activity(wire: wire)
    cameras = try (wire["cameras"]?.list ?? []).map { camera throws(ConnectionError) in
      try Camera(
        path: require(camera["path"]?.string, "a camera's path"),
        state: camera["state"]?.string.flatMap(Camera.State.init), clients: camera.number("clients"),
        activity: Activity(wire: camera))
    }
  }

  package var wire: ChannelValue {
    let listed = cameras.map {
      $0.activity.wire(after: [
        "path": .string($0.path), "state": $0.state.map { .string($0.rawValue) },
        "clients": ChannelValue($0.clients),
      ])
    }
    let names = versions.sorted(by: <).map { ChannelValue.Entry(.string($0), .string($1)) }
    return activity.wire(after: [
      "versions": .map(names), "pid": ChannelValue(processID), "uptimeMs": .int(uptime.microseconds / 1000),
      "clients": ChannelValue(clients), "bufferedBytes": ChannelValue(bufferedBytes),
      "cameras": .list(listed), "formats": formats?.wire,
    ])
  }
}

extension DaemonStatus.Activity {
  fileprivate init(wire: ChannelValue) throws(ConnectionError) {
    (framesCaptured, framesScanned) = (try wire.number("framesCaptured"), try wire.number("framesScanned"))
    (framesDropped, workerRestarts) = (try wire.number("framesDropped"), try wire.number("workerRestarts"))
    if let times = wire["scanLatencyUs"] {
      scanLatency = try DaemonStatus.Latency(
        median: .microseconds(times.number("median")), p95: .microseconds(times.number("p95")),
        max: .microseconds(times.number("max")))
    }
  }

  fileprivate func wire(after others: KeyValuePairs<String, ChannelValue?>) -> ChannelValue {
    let own = ChannelValue.record([
      "framesCaptured": ChannelValue(framesCaptured), "framesScanned": ChannelValue(framesScanned),
      "framesDropped": ChannelValue(framesDropped), "workerRestarts": ChannelValue(workerRestarts),
      "scanLatencyUs": scanLatency.map {
        [
          "median": .int($0.median.microseconds), "p95": .int($0.p95.microseconds),
          "max": .int($0.max.microseconds),
        ]
      },
    ])
    return .map((ChannelValue.record(others).entries ?? []) + (own.entries ?? []))
  }
}

extension ChannelValue {
  fileprivate func number(_ key: String) throws(ConnectionError) -> Int { try require(self[key]?.int, key) }
}
