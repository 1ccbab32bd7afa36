import BarcodeModel

/// The symbols read so far in one picture, each only once.
struct Findings {
  /// A symbol, and how it was read.
  struct Finding {
    var barcode: Barcode
    let outline: SymbolOutline?
    let candidate: Candidate
    let attempt: Attempt
  }

  /// A candidate this many times as large as a symbol inside it may hold others too.
  private static let coveredAreaRatio: Float = 4
  /// A second reading this much larger than the first has seen more of the symbol.
  private static let fullerAreaRatio: Float = 1.3
  /// Outlines are inexact, so two symbols are the same only if this much of each still overlaps.
  private static let coreScale: Float = 0.8
  /// The printed digits keep two retail codes at least this many modules apart.
  private static let retailGap: Float = 7
  /// For other linear symbols, as a share of their length.
  private static let linearGap: Float = 0.04

  private(set) var all: [Finding] = []
  private var index: SpatialIndex = SpatialIndex()
  /// Values that were in a conflict that neither won. They still keep out a further reading of either.
  private var disputed: [Barcode] = []

  var barcodes: [Barcode] { all.map(\.barcode) }

  /// Whether a candidate lies on a symbol that is already read.
  func covers(_ candidate: Candidate) -> Bool {
    let centre = candidate.box.centre
    return index.items(at: centre).contains { item in
      let known = all[item].barcode.corners
      let isOnIt = known.scaled(by: 1.1).contains(centre)
      return isOnIt
        && (candidate.box.area < Self.coveredAreaRatio * known.area || candidate.source == .pattern)
    }
  }

  /// Returns false for a symbol that is known already, or that does not win against another on the same bars.
  mutating func add(_ finding: Finding) -> Bool {
    let barcode = finding.barcode
    let reach = Self.reach(of: barcode)
    let nearby = index.items(under: reach)
    for item in nearby {
      let known = all[item].barcode
      if known.hasSameValue(as: barcode), reach.intersects(Self.reach(of: known)) {
        if barcode.corners.area > Self.fullerAreaRatio * known.corners.area {
          all[item].barcode.corners = barcode.corners
        }
        all[item].barcode.addOn = known.addOn ?? barcode.addOn
        return false
      }
    }
    guard settleConflicts(of: barcode, with: nearby) else { return false }
    append(finding)
    return true
  }

  private mutating func append(_ finding: Finding) {
    index.insert(all.count, under: Self.reach(of: finding.barcode).scaled(by: 1.1 / Self.coreScale))
    all.append(finding)
  }

  /// Takes out the findings that do not win against a new value, and says whether that one stands.
  private mutating func settleConflicts(of barcode: Barcode, with items: some Sequence<Int>) -> Bool {
    var stands = disputed.allSatisfy { [nil, .firstWins].contains(Conflict(between: barcode, and: $0)) }
    var beaten: Set<Int> = []
    for item in items {
      guard let conflict = Conflict(between: barcode, and: all[item].barcode) else { continue }
      if conflict != .firstWins { stands = false }
      if conflict != .secondWins { beaten.insert(item) }
      if conflict == .neitherWins { disputed += [barcode, all[item].barcode] }
    }
    if !beaten.isEmpty {
      let kept = all.indices.filter { !beaten.contains($0) }.map { all[$0] }
      all = []
      index = SpatialIndex()
      for finding in kept { append(finding) }
    }
    return stands
  }

  /// Glare or a crease can cut bars in two, so a linear symbol claims a little beyond its top and bottom.
  private static func reach(of barcode: Barcode) -> Quad {
    let corners = barcode.corners
    guard FormatSet.linear.has(barcode.format) else { return corners.scaled(by: coreScale) }
    let gapShare = barcode.format.retailModules.map { retailGap / $0 } ?? linearGap
    let gap = corners.down.unit * corners.across.length * gapShare
    return Quad(centre: corners.centre, across: corners.across * coreScale, down: corners.down + gap)
  }
}
