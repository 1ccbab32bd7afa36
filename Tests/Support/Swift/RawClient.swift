import ChannelCodec
import Posix

/// A connection that sends any bytes, for what `BridgeClient` would never send.
public final class RawClient {
  public let socket: UnixSocket

  public init(socketPath: String) throws { socket = try UnixSocket.connect(to: socketPath) }

  public convenience init(_ daemon: Daemon) throws { try self.init(socketPath: daemon.socketPath) }

  public func send(_ bytes: [UInt8]) throws { try socket.sendAll(bytes) }

  /// The bytes of a call.
  public static func frame(_ call: MethodCall, id: UInt32, channel: String = "barcode_scan") -> [UInt8] {
    Frame.message(id: id, channel: channel, payload: StandardMethodCodec().encode(call)).encoded()
  }

  /// Exactly `count` bytes, or fewer if the daemon hangs up.
  public func receive(_ count: Int) throws -> [UInt8] {
    var bytes: [UInt8] = []
    while bytes.count < count {
      guard try Descriptor.waitForInput([socket.descriptor], until: .now + patience) != nil else {
        throw TestFailure("gave up waiting for the daemon")
      }
      var buffer = [UInt8](repeating: 0, count: count - bytes.count)
      guard let received = try? socket.receive(into: &buffer, waits: true), received > 0 else { break }
      bytes += buffer[..<received]
    }
    return bytes
  }

  /// The next reply, passing over events. Nil if the daemon hangs up.
  public func nextReply() throws -> (id: UInt32, response: MethodResponse)? {
    var decoder = FrameDecoder()
    while let byte = try receive(1).first {
      decoder.append([byte])
      if case .reply(let id, let payload) = try decoder.next() {
        return (id, try StandardMethodCodec().decodeResponse(payload))
      }
    }
    return nil
  }
}
