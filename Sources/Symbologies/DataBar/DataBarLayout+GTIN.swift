import BarcodeModel

/// The forms that hold a trade item number and nothing else.
extension DataBarLayout {
  /// What a composite symbol adds to the number.
  private static let omnidirectionalLinkage: Int = 10_000_000_000_000
  private static let limitedLinkage: Int = 2_015_133_531_096
  /// Limited holds the numbers that begin with 0 or 1.
  private static let limitedNumbers: Int = 2_000_000_000_000

  /// Omnidirectional and Truncated, whose halves lie side by side, and the two stacked forms.
  func omnidirectionalSymbols() -> [DataBarSymbol] {
    var joined: Set<Set<Int>> = []
    var symbols: [DataBarSymbol] = []
    for (index, half) in tracks.enumerated() where half.kind == .omnidirectional && half.prevails {
      let isStacked = !isAdjoined(index, side: half.direction)
      guard
        let other = isStacked
          ? stackedHalf(of: index) : neighbour(of: index, side: half.direction, level: index),
        tracks[other].kind == .omnidirectional, tracks[other].direction != half.direction,
        joined.insert([index, other]).inserted,
        let symbol = Self.symbol(of: half, and: tracks[other], isStacked: isStacked)
      else { continue }
      symbols.append(symbol)
    }
    return symbols
  }

  func limitedSymbols() -> [DataBarSymbol] {
    tracks.compactMap { track in
      guard track.kind == .limited, track.prevails, let left = track.head, let right = track.tail else {
        return nil
      }
      let value = left.value * DataBarCharacterSet.limited.valueCount + right.value
      let isLinked = value >= Self.limitedLinkage
      let number = isLinked ? value - Self.limitedLinkage : value
      guard number < Self.limitedNumbers else { return nil }
      return DataBarSymbol(Self.payload(number, format: .dataBarLimited), isLinked: isLinked, rows: [[track]])
    }
  }

  private func stackedHalf(of index: Int) -> Int? {
    let half = tracks[index]
    let found = stackedNeighbour(of: index) { $0.kind == .omnidirectional && $0.direction != half.direction }
    guard let found, !isAdjoined(found, side: tracks[found].direction) else { return nil }
    // Each row ends in a guard where a symbol in one row would go on.
    return half.tailBorder != .other && tracks[found].tailBorder != .other ? found : nil
  }

  /// The halves differ only in colour, so the guards say which is the left one. Where they do not, one order
  /// alone must have the right checksum.
  private static func symbol(of one: DataBarTrack, and other: DataBarTrack, isStacked: Bool) -> DataBarSymbol?
  {
    let readings = [(one, other), (other, one)].compactMap { left, right -> DataBarSymbol? in
      guard !left.endsRow(startedBy: right), let value = value(left: left, right: right) else { return nil }
      let (linkage, number) = value.quotientAndRemainder(dividingBy: omnidirectionalLinkage)
      guard linkage <= 1 else { return nil }
      let rows = isStacked ? [[left], [right]] : [[left, right]]
      return DataBarSymbol(payload(number, format: .dataBar), isLinked: linkage == 1, rows: rows)
    }
    return readings.count == 1 ? readings[0] : nil
  }

  private static func value(left: DataBarTrack, right: DataBarTrack) -> Int? {
    let characters = [left.head, left.tail, right.head, right.tail].compactMap(\.self)
    guard characters.count == 4 else { return nil }
    var value = 0
    var checksum = 0
    for (place, character) in characters.enumerated() {
      let set: DataBarCharacterSet = place.isMultiple(of: 2) ? .outside : .inside
      value = value * set.valueCount + character.value
      checksum = (checksum + set.checksumTerm(character, place: place)) % set.modulus
    }
    // The finders spell the checksum in base 9, without the pairs 0, 8 and 8, 0.
    for unused in [8, 72] where checksum >= unused { checksum += 1 }
    return checksum == left.finder * 9 + right.finder ? value : nil
  }

  private static func payload(_ number: Int, format: BarcodeFormat) -> Payload {
    var digits: [UInt8] = []
    digits.appendDecimal(number, digits: 13)
    let bytes = Array("01".utf8) + digits + [GTIN.checkDigit(for: digits)]
    return Payload(
      format: format, segments: [Payload.Segment(bytes: bytes, charset: .undeclared)], isGS1: true)
  }
}

extension DataBarTrack {
  /// Whether the guards show that of two segments with their heads outwards, `other` is the symbol's first.
  func endsRow(startedBy other: DataBarTrack) -> Bool {
    headBorder == .spaceAndBar && other.headBorder == .bar
  }
}
