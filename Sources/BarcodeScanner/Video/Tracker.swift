import BarcodeModel

/// Follows symbols from frame to frame, to keep their ids and to say where to look first.
struct Tracker {
  struct Track {
    let id: Int
    var barcode: Barcode
    /// The candidate and the attempt that last read it.
    var origin: Job?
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

  private var tracks: [Track] = []
  private var lastID: Int = 0

  /// A job for each symbol that was read lately: where it should be now, beginning with what worked.
  func jobs(at timestamp: Int, formats: FormatSet) -> [Job] {
    tracks.filter { timestamp - $0.seen <= 3 * Self.coastingTime && formats.has($0.barcode.format) }.map {
      track in
      let (corners, format) = (track.expectedCorners(at: timestamp), track.barcode.format)
      let family = FormatSet(only: format)
      var candidate =
        track.origin?.candidate
        ?? Candidate(
          kind: .matrix, box: corners, module: Point(repeating: corners.across.length / 29), score: 1,
          formats: family)
      if abs(corners.across.unit.dot(candidate.box.across.unit)) < 0.7 {
        candidate.module = Point(candidate.module.y, candidate.module.x)
      }
      candidate.box =
        corners.isMirrored
        ? Quad(corners.topRight, corners.topLeft, corners.bottomLeft, corners.bottomRight) : corners
      candidate.formats = family
      var job = Job(candidate)
      job.unconfirmed = track.barcode
      job.attempts = track.origin?.attempts ?? [.library(.init())]
      // With the true module size known, a coarser patch does.
      if case .grid(let treatment) = job.attempts.first, treatment.looksFirst {
        job.attempts = [.grid(.init(pitch: 3))]
      }
      return job
    }
  }

  /// Gives each symbol of a frame its sighting. An id passes only to a symbol with the same value.
  /// `origins` says how the first of them were read.
  mutating func identify(_ barcodes: [Barcode], origins: [Job], frame: Int, timestamp: Int) -> [Barcode] {
    var unmatched = Dictionary(grouping: tracks, by: \.barcode.bytes)
    tracks.removeAll(keepingCapacity: true)
    // Of several symbols with one value, the closest to its track chooses first.
    func nearest(to barcode: Barcode) -> (index: Int, distance: Float)? {
      unmatched[barcode.bytes]?.enumerated().lazy.filter { $1.barcode.hasSameValue(as: barcode) }
        .map { ($0, ($1.expectedCorners(at: timestamp).centre - barcode.corners.centre).length) }.min {
          $0.1 < $1.1
        }
    }
    let distances = barcodes.map { nearest(to: $0)?.distance ?? .infinity }
    for position in barcodes.indices.sorted(by: { distances[$0] < distances[$1] }) {
      let (barcode, origin) = (barcodes[position], origins.dropFirst(position).first)
      if let index = nearest(to: barcode)?.index, let old = unmatched[barcode.bytes]?.remove(at: index) {
        let velocity =
          (barcode.corners.centre - old.barcode.corners.centre) / Float(max(timestamp - old.seen, 1000))
        tracks.append(
          Track(id: old.id, barcode: barcode, origin: origin, velocity: velocity, seen: timestamp))
      } else {
        lastID += 1
        tracks.append(Track(id: lastID, barcode: barcode, origin: origin, seen: timestamp))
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
