import BridgeClient
import Posix
import TextureSink

extension Benchmark {
  /// The frames that a reader copies out of a 1080p texture while every format is scanned for.
  static let preview: Benchmark = Benchmark(name: "preview") { bridged in
    try DemoDaemon.with(bridged) { daemon in
      let client = daemon.client
      let reader = try client.attach(textureID: client.startCamera())
      guard try client.previewSize() == (1920, 1080) else { throw Spoiled("the demo camera is not 1080p") }
      var copy = [UInt8](repeating: 0, count: 1920 * 1080 * 4)
      var arrivals: [(frame: UInt64, time: Instant)] = []
      var scans = 0

      let end = Instant.now + .seconds(5)
      while Instant.now < end, try reader.waitForFrame(until: end) {
        reader.withLatestFrame { frame, pixels in
          guard frame.number != arrivals.last?.frame else { return }
          arrivals.append((frame.number, .now))
          copy.withUnsafeMutableBytes { $0.copyMemory(from: UnsafeRawBufferPointer(pixels)) }
        }
        while let event = try client.nextEvent(timeout: .zero) {
          if case .barcodes(let found) = event, !found.isEmpty { scans += 1 }
        }
      }
      guard let first = arrivals.first else { throw Spoiled("no frame came") }
      guard scans > 0 else { throw Spoiled("no code was read, so scanning did not run") }
      // Up to the end rather than the last frame, so that a stall counts.
      let seconds = (end - first.time) / .seconds(1)
      return Comparison(
        ours: Double(arrivals.count - 1) / seconds, yardstick: 30, unit: "fps", goal: .atLeast(0.98),
        against: "the camera's rate, during \((Double(scans) / seconds).rounded(places: 1)) scans a second")
    }
  }
}
