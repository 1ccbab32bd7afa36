/// A whole symbol as one line spells it, however bent or rough its bars. That is too little to believe it by, so
/// it comes with the widths that it was taken to have, to be compared with the picture.
package struct DataBarRow {
  package let payload: Payload
  package let isLinked: Bool
  /// The index along the line of the first character's first element.
  package let firstElement: Int
  /// The modules of each element of each character and finder, along the line and without the guards.
  package let patterns: [[Int]]

  /// The symbols that read forwards along alternating elements.
  package static func all(in widths: [Float]) -> [DataBarRow] {
    let segments = widths.withUnsafeBufferPointer { ScanLine($0, isLenient: true).segments() }
    guard !segments.isEmpty else { return [] }
    let sightings = segments.map { DataBarTrack.Sighting(segment: $0, line: 0, height: 0) }
    return DataBarLayout(sightings: sightings, heights: [0]).symbols.compactMap { symbol in
      let own = segments.filter { $0.centre > symbol.start && $0.centre < symbol.end }
      guard let first = own.first, let before = first.patterns.first else { return nil }
      return DataBarRow(
        payload: symbol.payload, isLinked: symbol.isLinked, firstElement: first.element - before.count,
        patterns: own.flatMap(\.patterns))
    }
  }
}
