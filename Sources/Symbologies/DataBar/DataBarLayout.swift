/// The printed segments that a set of lines saw, and which of them are neighbours.
///
/// Neighbours are chosen by geometry alone. The checksums are too weak to choose with: a wrong partner passes
/// once in 79 or 211 times.
struct DataBarLayout {
  private struct Position: Hashable {
    var line: Int
    var element: Int
  }

  // Heights, in modules.
  /// The usual height of a row. A stretch of unread lines within a row is no longer.
  private static let rowHeight: Float = 34
  /// Lines this near each other are taken to cross the same row: 1.5 line spacings, within these limits.
  private static let nearness: ClosedRange<Float> = 3...10
  /// The separator between two rows, which is up to 3 modules, and 2 of blur on each side.
  private static let separatorHeight: Float = 7

  /// A neighbour in a row must have been seen this many times as often as any other.
  private static let clearLead: Int = 3

  private(set) var tracks: [DataBarTrack] = []
  private var owners: [Position: Int] = [:]
  /// The usual distance between lines.
  private let spacing: Float

  init(sightings: [DataBarTrack.Sighting], heights: [Float]) {
    let sorted = heights.sorted()
    let steps = zip(sorted.dropFirst(), sorted).map(-).filter { $0 > 0 }.sorted()
    spacing = steps.isEmpty ? 0 : steps[(steps.count - 1) / 2]
    for sighting in sightings.sorted(by: { $0.height < $1.height }) { follow(sighting) }
    for index in tracks.indices { tracks[index].rivals = countRivals(of: tracks[index]) }
  }

  var symbols: [DataBarSymbol] { omnidirectionalSymbols() + limitedSymbols() + expandedSymbols() }

  /// The track that adjoins this one, element to element, on the lines that cross `anchor`.
  ///
  /// Symbols one above another may share a segment, and so a track. The anchor says which symbol is meant.
  /// - Parameter side: 1 for further along the lines, or -1.
  func neighbour(of index: Int, side: Int, level anchor: Int) -> Int? {
    let band = tracks[anchor].top...tracks[anchor].bottom
    var counts: [Int: Int] = [:]
    for sighting in tracks[index].sightings where band.contains(sighting.height) {
      guard let other = owner(beside: sighting, side: side), tracks[other].prevails else { continue }
      counts[other, default: 0] += 1
    }
    guard let best = counts.max(by: { $0.value < $1.value }) else { return nil }
    return counts.allSatisfy { $0.key == best.key || $0.value * Self.clearLead <= best.value }
      ? best.key : nil
  }

  /// Whether any line saw another segment adjoin this one.
  func isAdjoined(_ index: Int, side: Int) -> Bool {
    tracks[index].sightings.contains { owner(beside: $0, side: side) != nil }
  }

  /// The track in the next row above or below, if each of the two is plainly the other's nearest.
  /// - Parameters:
  ///   - shift: Modules along the lines.
  ///   - fits: Whether a track could be the one that is sought.
  func stackedNeighbour(of index: Int, shift: Float = 0, fits: (DataBarTrack) -> Bool) -> Int? {
    guard let other = nearestRow(to: tracks[index], shift: shift, fits: fits), tracks[other].prevails else {
      return nil
    }
    let back = nearestRow(to: tracks[other], shift: -shift) { $0.hasRole(of: tracks[index].first.segment) }
    return back == index ? other : nil
  }

  private func nearestRow(to track: DataBarTrack, shift: Float, fits: (DataBarTrack) -> Bool) -> Int? {
    let doubt = 2 * min(spacing, Self.rowHeight / 2 * track.module)
    var found: [(index: Int, gap: Float, isBelow: Bool)] = []
    for (index, other) in tracks.enumerated() where fits(other) {
      let isBelow = other.top > track.bottom
      let gap = isBelow ? other.top - track.bottom : track.top - other.bottom
      guard gap > 0, gap <= Self.separatorHeight * track.module + doubt else { continue }
      guard track.isInLine(with: isBelow ? other.first : other.last, shift: shift) else { continue }
      // A stray misreading of a row's edge does not hide the row.
      if other.sightings.count >= other.rivals { found.append((index, gap, isBelow)) }
    }
    guard let nearest = found.min(by: { $0.gap < $1.gap }) else { return nil }
    let isAmbiguous = found.contains {
      $0.isBelow != nearest.isBelow && $0.gap <= nearest.gap + doubt + track.module
    }
    return isAmbiguous ? nil : nearest.index
  }

  private func owner(beside sighting: DataBarTrack.Sighting, side: Int) -> Int? {
    owners[
      Position(line: sighting.line, element: sighting.segment.element + side * DataBarSegment.elementPitch)]
  }

  private func nearness(module: Float) -> Float {
    min(max(1.5 * spacing, Self.nearness.lowerBound * module), Self.nearness.upperBound * module)
  }

  private mutating func follow(_ sighting: DataBarTrack.Sighting) {
    let candidates = tracks.indices.filter { continues(tracks[$0], with: sighting) }
    let index = candidates.max { tracks[$0].sightings.count < tracks[$1].sightings.count } ?? tracks.count
    if index == tracks.count {
      tracks.append(DataBarTrack(sighting))
    } else {
      tracks[index].add(sighting)
    }
    owners[Position(line: sighting.line, element: sighting.segment.element)] = index
  }

  private func continues(_ track: DataBarTrack, with sighting: DataBarTrack.Sighting) -> Bool {
    let segment = sighting.segment
    let gap = sighting.height - track.bottom
    guard gap <= Self.rowHeight * segment.module, track.hasRole(of: segment), !track.contradicts(segment),
      track.isInLine(with: sighting)
    else { return false }
    guard track.sharesCharacter(with: segment) || gap <= nearness(module: segment.module) else {
      return false
    }
    // Another row in between shows that this is a like segment of the next symbol.
    return !tracks.contains { other in
      other.top > track.bottom && other.isComplete && !other.hasRole(of: segment)
        && other.isInLine(with: sighting)
    }
  }

  private func countRivals(of track: DataBarTrack) -> Int {
    let reach = nearness(module: track.module)
    var rivals = 0
    for other in tracks where other.top <= track.bottom + reach && other.bottom >= track.top - reach {
      guard track.hasRole(of: other.first.segment) else { continue }
      rivals += other.sightings.count { sighting in
        sighting.height >= track.top - reach && sighting.height <= track.bottom + reach
          && track.contradicts(sighting.segment) && track.isInLine(with: sighting)
      }
    }
    return rivals
  }
}
