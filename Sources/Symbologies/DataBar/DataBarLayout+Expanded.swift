/// Expanded and Expanded Stacked.
///
/// Every other segment is printed the other way round. So in reading order the first has its head on the left,
/// the second its tail, and so on.
extension DataBarLayout {
  /// The letters of the finders, with A as 0, for symbols of 2 to 11 segments.
  private static let finderSequences: [[Int]] = [
    "AA", "ABB", "ACBD", "AEBDC", "AEBDDF", "AEBDEFF", "AABBCCDD", "AABBCCDEE", "AABBCCDEFF", "AABBCDDEEFF",
  ].map { letters in letters.utf8.map { Int($0 - UInt8(ascii: "A")) } }
  private static let leastCharacters: Int = 4

  func expandedSymbols() -> [DataBarSymbol] {
    let readings = tracks.indices.compactMap { start -> (tracks: [Int], symbol: DataBarSymbol)? in
      let track = tracks[start]
      guard track.kind == .expanded, track.finder == 0, track.prevails, let check = track.head,
        !isAdjoined(start, side: -track.direction)
      else { return nil }
      // The check character also gives the length, so a symbol that is cut short cannot pass for a whole one.
      let (extra, checksum) = check.value.quotientAndRemainder(
        dividingBy: DataBarCharacterSet.expanded.modulus)
      let length = Self.leastCharacters + extra
      guard length <= 22, let rows = rows(from: start, length: length), !isBackwards(rows),
        let symbol = symbol(rows: rows, length: length, checksum: checksum)
      else { return nil }
      return (Array(rows.joined()), symbol)
    }
    // Some sequences of finders are the same from their second segment backwards.
    return readings.filter { reading in
      !readings.contains { $0.tracks.dropFirst().contains(reading.tracks[0]) }
    }
    .map(\.symbol)
  }

  /// Whether the guards show that the second segment, also an A, is really the first.
  private func isBackwards(_ rows: [[Int]]) -> Bool {
    let second = rows[0].count > 1 ? rows[0][1] : rows[1][0]
    return rows[0].count <= 2 && tracks[second].finder == 0
      && tracks[rows[0][0]].endsRow(startedBy: tracks[second])
  }

  /// The symbol's tracks in reading order. The first row's length gives the place of all the others.
  private func rows(from start: Int, length: Int) -> [[Int]]? {
    let letters = Self.finderSequences[(length + 1) / 2 - 2]
    let forwards = tracks[start].direction
    func fits(_ track: DataBarTrack, place: Int, way: Int) -> Bool {
      track.kind == .expanded && track.finder == letters[place]
        && track.direction == (place.isMultiple(of: 2) ? way : -way)
    }
    func row(from first: Int, place: Int, limit: Int, way: Int) -> [Int] {
      var row = [first]
      while row.count < limit, let next = neighbour(of: row[row.count - 1], side: way, level: first),
        fits(tracks[next], place: place + row.count, way: way)
      {
        row.append(next)
      }
      return row
    }

    var rows = [row(from: start, place: 0, limit: letters.count, way: forwards)]
    let columns = rows[0].count
    var above = rows[0]  // by column
    for place in stride(from: columns, to: letters.count, by: columns) {
      let count = min(columns, letters.count - place)
      // With an even number of columns every other row is mirrored, unless it has an odd number of segments.
      let isMirrored = columns.isMultiple(of: 2) && rows.count % 2 == 1 && count.isMultiple(of: 2)
      let way = isMirrored ? -forwards : forwards
      let lacksLeftmostCharacter = isMirrored && 2 * (place + count) > length
      let shift = lacksLeftmostCharacter ? -forwards * DataBarCharacterSet.expanded.modules : 0
      let first = stackedNeighbour(of: above[isMirrored ? count - 1 : 0], shift: Float(shift)) {
        fits($0, place: place, way: way)
      }
      guard let first else { return nil }
      let next = row(from: first, place: place, limit: count, way: way)
      guard next.count == count else { return nil }
      rows.append(next)
      above = isMirrored ? next.reversed() : next
    }
    let descents = zip(rows, rows.dropFirst()).map { tracks[$0[0]].top < tracks[$1[0]].top }
    return Set(descents).count <= 1 ? rows : nil
  }

  private func symbol(rows: [[Int]], length: Int, checksum: Int) -> DataBarSymbol? {
    let set = DataBarCharacterSet.expanded
    let segments = rows.joined().map { tracks[$0] }
    var bits = BitWriter()
    var sum = 0
    var support = segments[0].headSupport
    for index in 1..<length {
      let track = segments[index / 2]
      let isHead = index % 4 == 0 || index % 4 == 3
      guard let character = isHead ? track.head : track.tail else { return nil }
      support = min(support, isHead ? track.headSupport : track.tailSupport)
      // The weights run on through the four places beside each letter, from the one after the check character.
      sum += set.checksumTerm(character, place: 4 * track.finder + index % 4 - 1)
      bits.append(character.value, width: 12)
    }
    guard sum % set.modulus == checksum,
      let (payload, isLinked) = try? ExpandedBitStream.parse(bits.reader, symbolLength: length)
    else { return nil }
    return DataBarSymbol(
      payload, isLinked: isLinked, rows: rows.map { $0.map { tracks[$0] } }, support: support)
  }
}
