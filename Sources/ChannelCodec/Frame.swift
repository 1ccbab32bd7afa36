/// One platform message, or the reply to one, as it travels on the socket.
public enum Frame: Equatable, Sendable {
  /// An `id` of 0 asks for no reply.
  case message(id: UInt32, channel: String, payload: [UInt8])
  /// An empty payload means "not implemented".
  case reply(id: UInt32, payload: [UInt8])

  /// The largest payload that the daemon accepts.
  public static let maxPayloadBytes: Int = 64 << 20

  static let headerBytes: Int = 12
  static let messageKind: UInt8 = 0
  static let replyKind: UInt8 = 1

  /// The frame's bytes.
  /// - Precondition: The channel's name is under 64 KiB and the payload under 4 GiB.
  public func encoded() -> [UInt8] {
    let (id, kind, channel, payload) =
      switch self {
      case .message(let id, let channel, let payload): (id, Self.messageKind, channel, payload)
      case .reply(let id, let payload): (id, Self.replyKind, "", payload)
      }
    var bytes: [UInt8] = []
    bytes.reserveCapacity(Self.headerBytes + channel.utf8.count + payload.count)
    bytes.append(littleEndian: UInt32(payload.count))
    bytes.append(littleEndian: id)
    bytes.append(kind)
    bytes.append(0)
    bytes.append(littleEndian: UInt16(channel.utf8.count))
    bytes.append(contentsOf: channel.utf8)
    bytes.append(contentsOf: payload)
    return bytes
  }
}
