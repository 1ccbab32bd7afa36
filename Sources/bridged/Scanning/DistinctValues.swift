import BridgeProtocol
import Items

/// Thins a clip's items out to each value once, or as often as it has been in view at one time.
struct DistinctValues {
  private struct Value: Hashable {
    let symbol: Item.Value
    let supplements: Supplements
  }

  private var values: [Int: Value] = [:]
  private var admitted: [Value: Int] = [:]

  /// Whether a newly counted item is one more than its value has had, among the items that are in view now.
  mutating func admits(_ barcode: Barcode, among places: [ItemPlace]) -> Bool {
    let value = Value(symbol: Item.Value(barcode), supplements: barcode.supplements)
    let beside = places.count { $0.state == .visible && values[$0.trackingID] == value }
    if let id = barcode.sighting?.trackingID { values[id] = value }
    guard beside >= admitted[value, default: 0] else { return false }
    admitted[value, default: 0] += 1
    return true
  }
}
