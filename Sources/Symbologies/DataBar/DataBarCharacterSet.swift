/// One symbol character of DataBar.
struct DataBarCharacter: Equatable {
  var value: Int
  /// Its widths, weighted by the powers of 3, modulo the checksum's modulus.
  var weightedSum: Int
  /// In modules, in the order in which it is read.
  var widths: [Int]
}

/// The characters of one size, from ISO/IEC 24724.
///
/// A character's odd elements, the first, third and so on, and its even elements are two subsets. Each has a
/// rank among the subsets of its total width, and the two ranks make the value.
struct DataBarCharacterSet {
  /// The characters whose odd elements have one total width.
  private typealias Group = (oddModules: Int, widestOdd: Int, firstValue: Int, minorRanks: Int)

  static let outside: DataBarCharacterSet = DataBarCharacterSet(
    elements: 8, modules: 16, valueCount: 2841, modulus: 79, oddHasNarrow: false, oddIsMajor: true,
    groups: [(12, 8, 0, 1), (10, 6, 161, 10), (8, 4, 961, 34), (6, 3, 2015, 70), (4, 1, 2715, 126)])
  static let inside: DataBarCharacterSet = DataBarCharacterSet(
    elements: 8, modules: 15, valueCount: 1597, modulus: 79, oddHasNarrow: true, oddIsMajor: false,
    groups: [(5, 2, 0, 4), (7, 4, 336, 20), (9, 6, 1036, 48), (11, 8, 1516, 81)])
  static let expanded: DataBarCharacterSet = DataBarCharacterSet(
    elements: 8, modules: 17, valueCount: 4096, modulus: 211, oddHasNarrow: true, oddIsMajor: true,
    groups: [(12, 7, 0, 4), (10, 5, 348, 20), (8, 4, 1388, 52), (6, 3, 2948, 104), (4, 1, 3988, 204)])
  static let limited: DataBarCharacterSet = DataBarCharacterSet(
    elements: 14, modules: 26, valueCount: 2_013_571, modulus: 89, oddHasNarrow: false, oddIsMajor: true,
    groups: [
      (17, 6, 0, 28), (13, 5, 183_064, 728), (9, 3, 820_064, 6454), (15, 5, 1_000_776, 203),
      (11, 4, 1_491_021, 2408), (19, 8, 1_979_845, 1), (7, 1, 1_996_939, 16632),
    ])

  /// The widest odd and the widest even element of a group add up to this.
  private static let widestPair: Int = 9
  /// How much a character's module may differ from its finder's, as on a can or at a slant.
  private static let scaleTolerance: (usual: Float, lenient: Float) = (0.15, 0.6)
  /// In modules. Beyond it narrow elements would have vanished, so the widths were misjudged.
  private static let greatestInkSpread: Float = 0.9

  let elements: Int
  let modules: Int
  let valueCount: Int
  let modulus: Int
  /// Which subset always has an element of one module.
  private let oddHasNarrow: Bool
  /// Which subset's rank is multiplied by the number of the other's.
  private let oddIsMajor: Bool
  private let groups: [Group]

  /// Reads the character whose first element is at `first`, beside a finder with the given module.
  func read(_ line: ScanLine, from first: Int, step: Int, module: Float) -> DataBarCharacter? {
    let ownModule = line.width(from: first, count: elements, step: step) / Float(modules)
    guard
      abs(ownModule / module - 1)
        <= (line.isLenient ? Self.scaleTolerance.lenient : Self.scaleTolerance.usual),
      var widths = line.relativeWidths(from: first, count: elements, step: step, modules: modules)
    else { return nil }

    let narrowest = stride(from: oddHasNarrow ? 0 : 1, to: elements, by: 2).reduce(Int.max) {
      min($0, widths[$1])
    }
    let oddExcess = oddHasNarrow ? narrowest - 1 : 1 - narrowest
    var spread: Float = 0
    for index in widths.indices {
      let sign = index.isMultiple(of: 2) ? 1 : -1
      widths[index] -= sign * oddExcess
      spread += Float(sign) * (line[first + index * step] / ownModule - Float(widths[index]))
    }
    guard abs(spread) / Float(elements) <= Self.greatestInkSpread, let value = value(of: widths) else {
      return nil
    }
    return DataBarCharacter(
      value: value, weightedSum: widths.reversed().reduce(0) { ($0 * 3 + $1) % modulus }, widths: widths)
  }

  /// A character's share of the checksum, where the weights run on from one character to the next.
  func checksumTerm(_ character: DataBarCharacter, place: Int) -> Int {
    (0..<place * elements).reduce(character.weightedSum) { term, _ in term * 3 % modulus }
  }

  private func value(of widths: [Int]) -> Int? {
    let odd = stride(from: 0, to: elements, by: 2).map { widths[$0] }
    let even = stride(from: 1, to: elements, by: 2).map { widths[$0] }
    let oddModules = odd.reduce(0, +)
    guard let index = groups.firstIndex(where: { $0.oddModules == oddModules }) else { return nil }
    let group = groups[index]
    guard let oddRank = Subset.rank(of: odd, widest: group.widestOdd, needsNarrow: oddHasNarrow),
      let evenRank = Subset.rank(
        of: even, widest: Self.widestPair - group.widestOdd, needsNarrow: !oddHasNarrow)
    else { return nil }

    let (major, minor) = oddIsMajor ? (oddRank, evenRank) : (evenRank, oddRank)
    let value = group.firstValue + major * group.minorRanks + minor
    let end = index + 1 < groups.count ? groups[index + 1].firstValue : valueCount
    return minor < group.minorRanks && value < end ? value : nil
  }
}

/// Numbers the ways to share a total width among some elements, in dictionary order.
private enum Subset {
  static func rank(of widths: [Int], widest: Int, needsNarrow: Bool) -> Int? {
    guard widths.allSatisfy({ $0 >= 1 && $0 <= widest }) else { return nil }
    var rank = 0
    var modulesLeft = widths.reduce(0, +)
    var lacksNarrow = needsNarrow
    for (index, width) in widths.enumerated() {
      let elementsLeft = widths.count - 1 - index
      for narrower in 1..<width {
        let rest = modulesLeft - narrower
        rank += ways(elements: elementsLeft, modules: rest, widest: widest)
        if lacksNarrow, narrower > 1 {
          // Those without a narrow element are as many as the ways with a module less in each.
          rank -= ways(elements: elementsLeft, modules: rest - elementsLeft, widest: widest - 1)
        }
      }
      modulesLeft -= width
      if width == 1 { lacksNarrow = false }
    }
    return rank
  }

  /// By inclusion and exclusion of the elements that are too wide.
  private static func ways(elements: Int, modules: Int, widest: Int) -> Int {
    guard elements > 0 else { return modules == 0 ? 1 : 0 }
    var total = 0
    for tooWide in 0...elements where modules - tooWide * widest >= elements {
      let term = binomial(elements, tooWide) * binomial(modules - tooWide * widest - 1, elements - 1)
      total += tooWide.isMultiple(of: 2) ? term : -term
    }
    return total
  }

  private static func binomial(_ count: Int, _ chosen: Int) -> Int {
    (0..<chosen).reduce(1) { $0 * (count - $1) / ($1 + 1) }
  }
}
