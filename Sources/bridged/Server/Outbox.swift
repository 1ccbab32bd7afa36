import Posix

/// Frames that wait for a peer to make room.
struct Outbox {
  /// A kind of frame of which only the newest matters.
  enum Topic { case barcodes, hints, items, memory, heartbeat }

  private struct Item {
    let bytes: [UInt8]
    var descriptors: [Descriptor]
    var topic: Topic?
    var sent: Int = 0
  }

  private var items: ArraySlice<Item> = []
  private(set) var byteCount: Int = 0

  var isEmpty: Bool { items.isEmpty }
  var frameCount: Int { items.count }

  /// A frame with a topic takes over from the last on that topic, if none of that has left yet.
  mutating func append(_ bytes: [UInt8], descriptors: [Descriptor], topic: Topic?) {
    if let topic, let stale = items.lastIndex(where: { $0.topic == topic }) {
      byteCount -= items.remove(at: stale).bytes.count
    }
    items.append(Item(bytes: bytes, descriptors: descriptors, topic: topic))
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
          bytes: item.bytes, descriptors: [], topic: nil, sent: item.sent + count)
      }
    }
    // A slice keeps what it has dropped alive, descriptors included.
    if items.startIndex > 0 { items = Array(items)[...] }
  }
}
