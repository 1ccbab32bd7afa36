import BridgeProtocol
import Items
import Posix

/// Decides when one client is sent its items' places, and the memory that it can hand back.
struct ItemReporter {
  /// A memory is renewed this often, so that its places and its time are recent.
  private static let memoryInterval: Duration = .milliseconds(500)
  /// A large one is renewed less often: it takes no more than this many bytes a second.
  private static let memoryRate: Double = 100_000

  /// Nil if the client may hold a list from before this start.
  private var places: [ItemPlace]?
  private var rememberedIDs: Set<Int> = []
  private var memoryDue: Instant = Instant(microseconds: 0)

  /// The list to send after a frame, or nil if it is as before.
  mutating func places(of ids: Set<Int>, in tracker: ItemTracker) -> [ItemPlace]? {
    let now = tracker.places.filter { ids.contains($0.trackingID) }.map { place in
      var rounded = place
      rounded.corners = place.corners.map { $0.rounded(.toNearestOrEven) }
      return rounded
    }
    defer { places = now }
    return now == places ? nil : now
  }

  /// Withdraws the places, and says whether the client must be sent an empty list.
  mutating func clearPlaces() -> Bool { places.take()?.isEmpty == false }

  /// The memory to send after a frame, or nil if the last one will do.
  mutating func memory(of ids: Set<Int>, in tracker: ItemTracker, at moment: Instant) -> [UInt8]? {
    guard ids != rememberedIDs || (!ids.isEmpty && moment >= memoryDue) else { return nil }
    let memory = tracker.memory(of: ids)
    rememberedIDs = ids
    memoryDue = moment + max(Self.memoryInterval, .seconds(Double(memory.count) / Self.memoryRate))
    return memory
  }
}
