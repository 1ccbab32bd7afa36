/// A finder pattern and the character on each side of it, as one line saw them.
///
/// Every finder ends in two narrow elements. The head is the character before it and the tail the one after
/// those, whichever way round the segment is printed. A whole Limited symbol counts as one segment.
struct DataBarSegment {
  enum Kind {
    case omnidirectional, expanded, limited
  }

  /// What lies beyond a character. Colours are unknown, so only this tells a row's start from its end.
  enum Border {
    /// A narrow element and then a wide one or none, as where a row's outermost bar meets the paper.
    case bar
    /// Two narrow elements, as where a row ends in a space and a bar.
    case spaceAndBar
    case other
  }

  /// The elements from one finder to the next in a row.
  static let elementPitch: Int = 21

  var kind: Kind
  /// Its number; in Expanded, 0 to 5 for A to F; in Limited, the checksum.
  var finder: Int
  /// 1 if the head comes first along the line, or else -1.
  var direction: Int
  var head: DataBarCharacter?
  var tail: DataBarCharacter?
  var headBorder: Border = .other
  var tailBorder: Border = .other
  /// The index along the line of the finder's lowest element.
  var element: Int
  /// The finder's middle.
  var centre: Float
  /// Of the finder and the characters that were read.
  var extent: ClosedRange<Float>
  var module: Float
  /// The finder's widths in modules, from the head to the tail.
  var finderWidths: [Int] = []

  var isComplete: Bool { head != nil && tail != nil }

  /// The widths of the characters that were read and of the finder, in their order along the line.
  var patterns: [[Int]] {
    // Only in Limited is the tail read away from the finder.
    let tailWidths = tail.map { kind == .limited ? $0.widths : $0.widths.reversed() }
    let forwards = [head?.widths, finderWidths, tailWidths].compactMap(\.self)
    return direction > 0 ? forwards : forwards.reversed().map { $0.reversed() }
  }
}

extension ScanLine {
  /// The first three elements of each finder. The other two are narrow.
  private static let omnidirectionalFinders: [(Int, Int, Int)] = [
    (3, 8, 2), (3, 5, 5), (3, 3, 7), (3, 1, 9), (2, 7, 4), (2, 5, 6), (2, 3, 8), (1, 5, 7), (1, 3, 9),
  ]
  private static let expandedFinders: [(Int, Int, Int)] = [
    (1, 8, 4), (3, 6, 4), (3, 4, 6), (3, 2, 8), (2, 6, 5), (2, 2, 9),
  ]
  /// In modules: what two narrow elements may measure together, and one alone, which ink spread widens.
  private static let narrowPair: ClosedRange<Float> = 1.3...2.7
  private static let widestNarrow: Float = 2
  /// Limited ends in a space of five modules, so that part of a UPC-A cannot pass for it.
  private static let leastLimitedMargin: Float = 3.5

  func segments() -> [DataBarSegment] {
    var found: [DataBarSegment] = []
    for first in 0..<count {
      for step in [1, -1] {
        if let segment = pairSegment(at: first, step: step) ?? limitedSegment(at: first, step: step) {
          found.append(segment)
        }
      }
    }
    return found
  }

  private func pairSegment(at first: Int, step: Int) -> DataBarSegment? {
    // Four of the five elements, so that ink spread cancels.
    let module = width(from: first, count: 4, step: step) / 14
    guard Self.narrowPair.contains((self[first + 3 * step] + self[first + 4 * step]) / module) else {
      return nil
    }
    // Both characters are read towards the finder.
    let (headStart, tailStart) = (first - 8 * step, first + 12 * step)
    // They are about as long as each other, so on a bent label they show how the module drifts between them.
    let lengths = (
      head: width(from: headStart, count: 8, step: step), tail: width(from: tailStart, count: 8, step: -step)
    )
    let drift =
      isLenient && (lengths.head + lengths.tail).isFinite
      ? (lengths.tail - lengths.head) / (lengths.tail + lengths.head) : 0
    func localModule(forPairAt element: Int) -> Float {
      let middle = (element == first ? 0 : self[first]) + (self[element] + self[element + step]) / 2
      return module * (1 + drift * (middle / module / 14 - 0.5))
    }
    guard let front = pair(at: first, step: step, module: localModule(forPairAt: first)),
      let middle = pair(at: first + step, step: step, module: localModule(forPairAt: first + step))
    else { return nil }
    func matches(_ finder: (Int, Int, Int)) -> Bool {
      finder.0 + finder.1 == front && finder.1 + finder.2 == middle
    }
    let omnidirectional = Self.omnidirectionalFinders.firstIndex(where: matches)
    guard let finder = omnidirectional ?? Self.expandedFinders.firstIndex(where: matches) else { return nil }

    let isExpanded = omnidirectional == nil
    let widths = (isExpanded ? Self.expandedFinders : Self.omnidirectionalFinders)[finder]
    let headSet: DataBarCharacterSet = isExpanded ? .expanded : .outside
    let tailSet: DataBarCharacterSet = isExpanded ? .expanded : .inside
    let head = headSet.read(self, from: headStart, step: step, module: module)
    let tail = tailSet.read(self, from: tailStart, step: -step, module: module)
    guard head != nil || tail != nil else { return nil }

    let last = first + 4 * step
    let lowest = min(first, last)
    let outerHead = head == nil ? first : headStart
    let outerTail = tail == nil ? last : tailStart
    return DataBarSegment(
      kind: isExpanded ? .expanded : .omnidirectional, finder: finder, direction: step, head: head,
      tail: tail,
      headBorder: border(at: headStart - step, step: -step, module: module),
      tailBorder: border(at: tailStart + step, step: step, module: module),
      element: lowest, centre: (edges[lowest] + edges[lowest + 5]) / 2,
      extent: extent(outerHead, outerTail), module: module,
      finderWidths: [widths.0, widths.1, widths.2, 1, 1])
  }

  /// - Parameter first: The check character's first element.
  private func limitedSegment(at first: Int, step: Int) -> DataBarSegment? {
    let set = DataBarCharacterSet.limited
    let module = width(from: first, count: set.elements, step: step) / 18
    let (headStart, tailStart) = (first - set.elements * step, first + set.elements * step)
    let rightGuard = tailStart + set.elements * step
    let margin = rightGuard + 2 * step
    let isMarginCutOff = margin <= 0 || margin >= count - 1
    guard self[margin] / module >= Self.leastLimitedMargin || isMarginCutOff,
      border(at: rightGuard, step: step, module: module) == .spaceAndBar,
      self[headStart - step] / module < Self.widestNarrow,
      let check = relativeWidths(from: first, count: set.elements, step: step, modules: 18),
      let head = set.read(self, from: headStart, step: step, module: module),
      let tail = set.read(self, from: tailStart, step: step, module: module)
    else { return nil }

    let checksum = (set.checksumTerm(head, place: 0) + set.checksumTerm(tail, place: 1)) % set.modulus
    let expected = LimitedCheckPatterns.all[checksum]
    guard
      check.indices.dropFirst().allSatisfy({ check[$0 - 1] + check[$0] == expected[$0 - 1] + expected[$0] })
    else { return nil }
    let extent = extent(headStart, rightGuard - step)
    return DataBarSegment(
      kind: .limited, finder: checksum, direction: step, head: head, tail: tail,
      element: min(first, tailStart - step), centre: (extent.lowerBound + extent.upperBound) / 2,
      extent: extent, module: module, finderWidths: expected)
  }

  private func border(at first: Int, step: Int, module: Float) -> DataBarSegment.Border {
    guard self[first] / module < Self.widestNarrow else { return .other }
    return (self[first] + self[first + step]) / module <= Self.narrowPair.upperBound ? .spaceAndBar : .bar
  }

  private func extent(_ one: Int, _ other: Int) -> ClosedRange<Float> {
    edges[min(one, other)]...edges[max(one, other) + 1]
  }
}
