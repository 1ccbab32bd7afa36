import BridgeProtocol
import Posix

/// A recorder's connection to the daemon, which may die at any time.
final class DaemonLine {
  /// Sends reports, from any thread. With no daemon left, they go nowhere.
  struct Reporter: Sendable {
    fileprivate let socket: Locked<UnixSocket>

    func send(_ report: RecorderReport) {
      let payload = StandardMethodCodec().encode(report.wire)
      let bytes = Frame.message(id: 0, channel: "recorder", payload: payload).encoded()
      socket.withLock { socket in
        // A daemon that is frozen must not hold up the recording.
        if case .progress = report, !socket.descriptor.hasRoom { return }
        try? socket.sendAll(bytes)
      }
    }
  }

  let socket: UnixSocket
  let reporter: Reporter

  private var decoder: FrameDecoder = FrameDecoder()
  private var buffer: [UInt8] = [UInt8](repeating: 0, count: 4096)
  private var descriptors: [Descriptor] = []

  init(_ socket: UnixSocket) {
    self.socket = socket
    reporter = Reporter(socket: Locked(socket))
  }

  /// Nil if none has come and `waits` is false. It is `stop` once the daemon has gone.
  func nextCommand(waits: Bool) -> RecorderCommand? {
    do {
      while true {
        if case .message(_, _, let payload) = try decoder.next() {
          return try RecorderCommand(wire: StandardMethodCodec().decodeCall(payload))
        }
        guard let count = try socket.receive(into: &buffer, descriptors: &descriptors, waits: waits) else {
          return nil
        }
        if count == 0 { return .stop }
        decoder.append(buffer[..<count])
      }
    } catch {
      return .stop
    }
  }

  /// The oldest descriptors that commands have carried.
  func takeDescriptors(_ count: Int) -> [Descriptor] {
    defer { descriptors = Array(descriptors.dropFirst(count)) }
    return Array(descriptors.prefix(count))
  }
}
