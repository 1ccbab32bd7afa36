/// Pairs a frame's sightings with the known items that lie nearest to them.
struct Matching {
  /// Two reads of one symbol reach no farther together than this many times its whole height.
  private static let heightTolerance: Float = 1.15
  /// Of two items in one place, a sighting is the one that was just there.
  private static let missingPenalty: Float = 0.1

  /// The index of each sighting's item, or nil for a newcomer.
  private(set) var owners: [Int?]

  init(of observation: Observation, to items: [Item], twins: ItemTracker.Twins) {
    var pairs: [(isLost: Int, distance: Float, sighting: Int, item: Int)] = []
    let ranges = items.map { $0.range(at: observation.time) }
    for (position, sighting) in observation.sightings.enumerated() {
      let barcode = sighting.barcode
      let centre = barcode.corners.centre
      // A sheet of identical labels has a million pairs, and this rules nearly all of them out at once.
      for index in twins[Item.Value(barcode)] ?? []
      where (ranges[index].centre - centre).length < ranges[index].radius {
        let item = items[index]
        let distance = item.distance(
          to: item.whole(barcode.corners, in: observation.view), at: observation.time)
        guard distance < Item.reach, item.supplements.agree(with: barcode.supplements) else { continue }
        var isLost = false
        if !item.isLookedAwayFrom(in: observation.view) {
          let mayBeNext = item.wayPast(barcode.corners, in: observation.view, at: observation.time) != nil
          if mayBeNext { continue }
          // On a belt each item passes the very place where the one before was lost.
          isLost = item.exit(from: observation.view, at: observation.time) != nil
        }
        let penalty = item.presence == .missing ? Self.missingPenalty : 0
        pairs.append((isLost ? 1 : 0, distance + penalty, position, index))
      }
    }
    owners = observation.sightings.map { _ in nil }
    var taken: Set<Int> = []
    for pair in pairs.sorted(by: <) where owners[pair.sighting] == nil && taken.insert(pair.item).inserted {
      owners[pair.sighting] = pair.item
    }
  }

  /// Whether a sighting is more of the bars of an item that this frame has shown only a part of.
  static func isPiece(_ outline: Quad, of item: Item) -> Bool {
    guard item.presence == .read, item.value.format.isLinear else { return false }
    // The outline of a thin piece may be askew, and line up with nothing.
    if item.expectedPlace?.contains(outline.centre) == true { return true }
    guard let alignment = item.corners.alignment(with: outline) else { return false }
    return alignment.gap < 0 || alignment.height < heightTolerance * item.height.whole * outline.across.length
  }
}
