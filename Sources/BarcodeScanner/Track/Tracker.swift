import BarcodeModel

/// Says where to look first in a frame, and how, from what the last ones read. Which symbol is which is
/// decided in `Items`: a mistake here costs only a wasted attempt.
struct Tracker {
  /// A symbol is given up this many microseconds after its place last showed anything like it,
  /// and at the latest this long after it was last read.
  private static let lifetime: (unseen: Int, unread: Int) = (1_000_000, 5_000_000)
  /// A pause in the frames counts as no longer than this, since nothing was looked at during it.
  private static let longestStep: Int = 200_000
  /// Two frames are at least this far apart, whatever their timestamps say.
  private static let shortestStep: Int = 1000

  private var tracks: [Track] = []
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

  /// Where the symbols that the last frame read should be now.
  var lastRead: [Quad] { tracks.filter { $0.read == lastClock }.map { $0.expectedCorners(at: clock) } }

  /// Takes the symbols that the frame has read, and the leads that stayed unread.
  mutating func endFrame(read findings: [Findings.Finding], unread leads: [Lead]) {
    var unmatched = Dictionary(grouping: tracks.indices) { tracks[$0].barcode.bytes }
    let renewed = findings.map { finding in
      let centre = finding.barcode.corners.centre
      func distance(_ index: Int) -> Float {
        (tracks[index].expectedCorners(at: clock).centre - centre).length
      }
      var track = Track(finding: finding, read: clock, glimpsed: clock)
      if let nearest = unmatched[finding.barcode.bytes]?.min(by: { distance($0) < distance($1) }) {
        track.velocity =
          (centre - tracks[nearest].barcode.corners.centre) / Float(clock - tracks[nearest].read)
        unmatched[finding.barcode.bytes]?.removeAll { $0 == nearest }
      }
      return track
    }
    let glimpses = leads.filter(\.showsSymbol).compactMap(\.expected)
    let waiting: [Track] = unmatched.values.joined().sorted().compactMap { index in
      var track = tracks[index]
      if glimpses.contains(track.barcode) { track.glimpsed = clock }
      let isGivenUp =
        clock - track.glimpsed > Self.lifetime.unseen || clock - track.read > Self.lifetime.unread
      return isGivenUp ? nil : track
    }
    tracks = renewed + waiting
  }
}
