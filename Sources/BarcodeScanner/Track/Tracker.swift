import BarcodeModel

/// Follows symbols from frame to frame, to keep their ids and to say where to look first.
struct Tracker {
  /// A symbol is given up this many microseconds after its place last showed anything like it,
  /// and at the latest this long after it was last read.
  private static let lifetime: (unseen: Int, unread: Int) = (1_000_000, 5_000_000)
  /// A pause in the frames counts as no longer than this, since nothing was looked at during it.
  private static let longestStep: Int = 200_000
  /// Two frames are at least this far apart, whatever their timestamps say.
  private static let shortestStep: Int = 1000

  private var tracks: [Track] = []
  private var lastID: Int = 0
  /// The time for which the view has been watched, and the last frame's timestamp.
  private var clock: Int = 0
  private var lastTimestamp: Int?
  private var lastClock: Int = 0

  mutating func beginFrame(timestamp: Int) {
    let step = lastTimestamp.map { timestamp &- $0 } ?? 0
    lastTimestamp = timestamp
    lastClock = clock
    clock += step.clamped(to: Self.shortestStep...Self.longestStep)
  }

  /// A lead for each symbol that was read lately, the most recently read first.
  func leads(for request: ScanRequest) -> [Lead] {
    tracks.filter { request.formats.has($0.barcode.format) && request.reaches($0.barcode.corners) }.map {
      $0.lead(at: clock)
    }
  }

  /// Whether a symbol that the last frame read is not among these.
  func hasLostOne(among findings: Findings) -> Bool {
    tracks.count { $0.read == lastClock } > findings.all.count
  }

  /// Gives each symbol of a frame its sighting, the oldest first. An id passes only to a symbol with the same value.
  mutating func identify(_ findings: [Findings.Finding], frame: Int, timestamp: Int) -> [Barcode] {
    var unmatched = Dictionary(grouping: tracks, by: \.barcode.bytes)
    let now = clock
    func nearest(to barcode: Barcode) -> (index: Int, distance: Float)? {
      let same = unmatched[barcode.bytes, default: []].enumerated().filter {
        $0.element.barcode.hasSameValue(as: barcode)
      }
      let distances = same.map {
        (
          index: $0.offset,
          distance: ($0.element.expectedCorners(at: now).centre - barcode.corners.centre).length
        )
      }
      return distances.min { $0.distance < $1.distance }
    }
    // Of several symbols with one value, the closest to its track chooses first.
    let distances = findings.map { nearest(to: $0.barcode)?.distance ?? .infinity }
    var sighted: [Track] = []
    for position in findings.indices.sorted(by: { distances[$0] < distances[$1] }) {
      let finding = findings[position]
      if let index = nearest(to: finding.barcode)?.index,
        let old = unmatched[finding.barcode.bytes]?.remove(at: index)
      {
        let velocity = (finding.barcode.corners.centre - old.barcode.corners.centre) / Float(now - old.read)
        sighted.append(Track(id: old.id, finding: finding, velocity: velocity, read: now, glimpsed: now))
      } else {
        lastID += 1
        sighted.append(Track(id: lastID, finding: finding, read: now, glimpsed: now))
      }
    }
    sighted.sort { $0.id < $1.id }
    tracks = sighted + unmatched.values.joined().sorted { $0.id < $1.id }
    return sighted.map { track in
      var barcode = track.barcode
      barcode.sighting = Barcode.Sighting(trackingID: track.id, frame: frame, timestamp: timestamp)
      return barcode
    }
  }

  /// Ends the frame, and gives the symbols that did not read in it but seem to be still there.
  mutating func endFrame(unread leads: [Lead]) -> [Barcode] {
    let glimpses = leads.filter { $0.candidate.source == .track && $0.showsSymbol }.compactMap(\.expected)
    var lingering: [Barcode] = []
    for index in tracks.indices where tracks[index].read < clock && glimpses.contains(tracks[index].barcode) {
      tracks[index].glimpsed = clock
      lingering.append(tracks[index].barcode)
    }
    tracks.removeAll { [clock] in
      clock - $0.glimpsed > Self.lifetime.unseen || clock - $0.read > Self.lifetime.unread
    }
    return lingering
  }
}
