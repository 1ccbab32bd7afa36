import BarcodeModel

/// Follows symbols from frame to frame, to keep their ids and to say where to look first.
struct Tracker {
  struct Track {
    let id: Int
    var barcode: Barcode
    /// Pixels a microsecond.
    var velocity: Point = .zero
    var seen: Int

    func expectedCorners(at timestamp: Int) -> Quad {
      let shift = velocity * Float(min(timestamp - seen, Tracker.coastingTime))
      return barcode.corners.map { $0 + shift }
    }
  }

  /// A symbol that is unread for longer than this many microseconds gets a new id.
  private static let lifetime: Int = 1_000_000
  /// For how long a symbol is assumed to keep moving as it did.
  private static let coastingTime: Int = 100_000

  private(set) var tracks: [Track] = []
  private var lastID: Int = 0

  /// Gives each symbol of a frame its sighting. An id passes only to a symbol with the same value.
  mutating func identify(_ barcodes: [Barcode], frame: Int, timestamp: Int) -> [Barcode] {
    var unmatched = Dictionary(grouping: tracks, by: \.barcode.bytes)
    tracks.removeAll(keepingCapacity: true)
    // Of several symbols with one value, the closest to its track chooses first.
    func nearest(to barcode: Barcode) -> (index: Int, distance: Float)? {
      unmatched[barcode.bytes]?.enumerated().lazy.filter { $1.barcode.hasSameValue(as: barcode) }
        .map { ($0, ($1.expectedCorners(at: timestamp).centre - barcode.corners.centre).length) }.min {
          $0.1 < $1.1
        }
    }
    for (barcode, _) in barcodes.map({ ($0, nearest(to: $0)?.distance ?? .infinity) }).sorted(by: {
      $0.1 < $1.1
    }) {
      if let index = nearest(to: barcode)?.index, let old = unmatched[barcode.bytes]?.remove(at: index) {
        let velocity =
          (barcode.corners.centre - old.barcode.corners.centre) / Float(max(timestamp - old.seen, 1000))
        tracks.append(Track(id: old.id, barcode: barcode, velocity: velocity, seen: timestamp))
      } else {
        lastID += 1
        tracks.append(Track(id: lastID, barcode: barcode, seen: timestamp))
      }
    }
    let sighted = tracks.sorted { $0.id < $1.id }.map { track in
      var barcode = track.barcode
      barcode.sighting = Barcode.Sighting(trackingID: track.id, frame: frame, timestamp: timestamp)
      return barcode
    }
    tracks += unmatched.values.joined().filter { timestamp - $0.seen < Self.lifetime }.sorted {
      $0.id < $1.id
    }
    return sighted
  }
}
