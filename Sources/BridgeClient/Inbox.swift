import Posix

/// The messages that have arrived on a connection, and that nobody has collected yet.
struct Inbox {
  private struct Message {
    let payload: [UInt8]
    /// Whether a later message of its kind says all that it does.
    let isExpendable: Bool
  }

  /// While set, each list of barcodes is news that no later list repeats.
  var keepsEveryList: Bool = false
  /// The last `onItemMemory`.
  var memory: [UInt8]?
  /// When the daemon must have spoken again. Nil while it owes no heartbeat.
  private(set) var silenceLimit: Instant?

  private var messages: ArraySlice<Message> = []
  private var expendableCount: Int = 0

  mutating func add(_ payload: [UInt8]) {
    func isCall(of method: String) -> Bool {
      payload.starts(with: StandardMessageCodec().encode(.string(method)))
    }
    var argument: ChannelValue? { try? StandardMethodCodec().decodeCall(payload).arguments }
    if isCall(of: Greeting.heartbeat) {
      silenceLimit = argument == true ? .now + Greeting.longestSilence : nil
    } else if isCall(of: Greeting.memory) {
      memory = argument?.bytes
    } else {
      let isList = isCall(of: "onBarcodeDetected")
      let isExpendable = isList ? !keepsEveryList : isCall(of: "onScanHint") || isCall(of: "onItems")
      messages.append(Message(payload: payload, isExpendable: isExpendable))
      if isExpendable { expendableCount += 1 }
      if expendableCount > Connection.maxUnreadMessages { dropOldestExpendable() }
    }
  }

  mutating func take() -> [UInt8]? {
    guard let message = messages.popFirst() else { return nil }
    if message.isExpendable { expendableCount -= 1 }
    // A slice keeps what it has given up alive.
    if messages.isEmpty { messages = [] }
    return message.payload
  }

  private mutating func dropOldestExpendable() {
    guard let oldest = messages.firstIndex(where: \.isExpendable) else { return }
    messages.remove(at: oldest)
    expendableCount -= 1
  }
}
