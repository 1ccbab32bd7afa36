import Posix

/// Frames that wait for a peer to make room.
struct Outbox {
  private struct Item {
    let bytes: [UInt8]
    var descriptors: [Descriptor]
    var isReplaceable: Bool
    var sent: Int = 0
  }

  private var items: ArraySlice<Item> = []
  private(set) var byteCount: Int = 0

  var isEmpty: Bool { items.isEmpty }
  var frameCount: Int { items.count }

  /// A replaceable frame takes over from the last such frame, if none of that has left yet.
  mutating func append(_ bytes: [UInt8], descriptors: [Descriptor], isReplaceable: Bool) {
    if isReplaceable, let stale = items.lastIndex(where: \.isReplaceable) {
      byteCount -= items.remove(at: stale).bytes.count
    }
    items.append(Item(bytes: bytes, descriptors: descriptors, isReplaceable: isReplaceable))
    byteCount += bytes.count
  }

  /// Sends what the socket takes without waiting.
  mutating func flush(to socket: UnixSocket) throws(SystemError) {
    while let item = items.first,
      let count = try socket.send(item.bytes[item.sent...], descriptors: item.descriptors, waits: false)
    {
      byteCount -= count
      if item.sent + count == item.bytes.count {
        items.removeFirst()
      } else {
        items[items.startIndex] = Item(
          bytes: item.bytes, descriptors: [], isReplaceable: false, sent: item.sent + count)
      }
    }
    // A slice keeps what it has dropped alive, descriptors included.
    if items.startIndex > 0 { items = Array(items)[...] }
  }
}
