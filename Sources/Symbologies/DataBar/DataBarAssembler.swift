/// A DataBar symbol, with the evidence for it.
package struct DataBarSymbol: Equatable, Sendable {
  package var payload: Payload
  /// Whether it is the linear part of a composite symbol.
  package var isLinked: Bool
  /// The lines that agree on its least-seen character.
  package var support: Int
  /// The lines that read a different character in one of its places, at the worst place.
  package var rivals: Int
  /// Distances from the lines' beginning. `start` is the greater if it reads backwards.
  package var start: Float
  package var end: Float
  /// The least and the greatest height of the lines that read it.
  package var top: Float
  package var bottom: Float
  package var rows: Int
}

/// Reads GS1 DataBar (ISO/IEC 24724), in all its forms, from parallel scan lines.
package struct DataBarAssembler {
  /// Bounds the work. It is enough for 40 lines across each of 50 Omnidirectional symbols.
  private static let mostSightings: Int = 4000

  private var sightings: [DataBarTrack.Sighting] = []
  private var heights: [Float] = []

  package init() {}

  /// Adds one line, and returns the number of segments that it crosses. All lines must run the same way.
  /// - Parameters:
  ///   - widths: Of alternating elements, beginning with either colour, in any unit.
  ///   - height: Where the line lies across the rows, in the same unit.
  @discardableResult
  package mutating func add(line widths: UnsafeBufferPointer<Float>, height: Float) -> Int {
    guard height.isFinite else { return 0 }
    let segments = ScanLine(widths).segments()
    for segment in segments.prefix(Self.mostSightings - sightings.count) {
      sightings.append(DataBarTrack.Sighting(segment: segment, line: heights.count, height: height))
    }
    heights.append(height)
    return segments.count
  }

  /// The symbols that the lines so far show whole and beyond doubt.
  package func symbols() -> [DataBarSymbol] {
    guard !sightings.isEmpty else { return [] }
    return DataBarLayout(sightings: sightings, heights: heights).symbols
  }
}

extension DataBarSymbol {
  /// The mean of the two guards, which are one module and two.
  private static let guardModules: Float = 1.5

  /// - Parameters:
  ///   - rows: Its tracks, the first of which points the way that the symbol reads.
  ///   - support: If not every character of the tracks is used.
  init(_ payload: Payload, isLinked: Bool, rows: [[DataBarTrack]], support: Int? = nil) {
    let tracks = rows.joined()
    let first = rows[0][0]
    let low = tracks.reduce(Float.infinity) { min($0, $1.extent.lowerBound - Self.guardModules * $1.module) }
    let high = tracks.reduce(-Float.infinity) {
      max($0, $1.extent.upperBound + Self.guardModules * $1.module)
    }
    self.payload = payload
    self.isLinked = isLinked
    self.support = support ?? tracks.reduce(Int.max) { min($0, $1.headSupport, $1.tailSupport) }
    rivals = tracks.reduce(0) { max($0, $1.rivals) }
    (start, end) = first.direction > 0 ? (low, high) : (high, low)
    // A track that runs on through a like symbol above or below does not make its row higher.
    top = rows.reduce(.infinity) { top, row in min(top, row.reduce(-.infinity) { max($0, $1.top) }) }
    bottom = rows.reduce(-.infinity) { bottom, row in
      max(bottom, row.reduce(.infinity) { min($0, $1.bottom) })
    }
    if top > bottom { swap(&top, &bottom) }
    self.rows = rows.count
  }
}
