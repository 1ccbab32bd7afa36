import BridgeClient
import ChannelCodec
import Posix

extension Benchmark {
  /// A whole method call, client included, against `cat` echoing the same bytes over a socket.
  static let roundTrip: Benchmark = Benchmark(name: "round-trip") { bridged in
    // Waking another core can cost several round trips, and the scheduler may do that to either side.
    let cores = try allowedCores()
    try allow(cores: String(cores.prefix(while: \.isNumber)))
    defer { try? allow(cores: cores) }

    let method = "getPreviewWidth"
    let payload = StandardMethodCodec().encode(MethodCall(method, .null))
    let request = Frame.message(id: 1, channel: Channel.scan, payload: payload).encoded()
    let (near, far) = try UnixSocket.pair()
    let echo = try ChildProcess("/bin/cat", arguments: ["cat"], input: far.descriptor, output: far.descriptor)
    defer { echo.kill() }
    var reply = request

    let seconds = try DemoDaemon.with(bridged) { daemon in
      try timeSideBySide(rounds: 101, callsPerRound: 200) {
        try daemon.client.call(method)
      } yardstick: {
        try near.sendAll(request)
        guard try near.receive(into: &reply, waits: true) == request.count else {
          throw Spoiled("the echo was cut short")
        }
      }
    }
    return Comparison(
      ours: seconds.ours * 1e6, yardstick: seconds.yardstick * 1e6, unit: "µs", goal: .atMost(2),
      against: "a bare Unix-socket echo")
  }
}
