import BridgeClient
import Glibc

extension Benchmark {
  /// Processor time with a client connected and its camera stopped, against the same one running.
  static let idle: Benchmark = Benchmark(name: "idle") { bridged in
    try DemoDaemon.with(bridged) { daemon in
      try daemon.client.startCamera()
      // The first report shows that the worker is up, and so will be counted.
      guard try daemon.client.nextEvent(timeout: .seconds(10)) != nil else { throw Spoiled("no scan came") }
      let running = try daemon.load(overSeconds: 1)
      try daemon.client.stopCamera()
      // The reply leaves before the capture thread and the worker have quite gone.
      sleep(1)
      return Comparison(
        ours: try daemon.load(overSeconds: 3), yardstick: running, unit: "ms/s", goal: .atMost(0),
        against: "processor time with the camera on")
    }
  }
}
