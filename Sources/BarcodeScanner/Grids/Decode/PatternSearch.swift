import Symbologies

/// Finds symbols on a grid of modules by their fixed patterns.
struct PatternSearch {
  typealias Cell = Placement.Cell

  /// A module of a third of the full confidence counts as decided: blur leaves a timing pattern no more.
  private static let decisiveness: Float = 3
  /// The least agreement of a finder pattern or bullseye. Round or dotted ones get about 0.7.
  private static let leastFinderAgreement: Float = 0.6
  /// The least agreement with all of a symbol's fixed modules, by how much other evidence there is.
  private static let leastAgreement: (withFinders: Float, alone: Float) = (0.3, 0.58)
  /// A sheet has more, but is cut into pieces before it is read.
  private static let mostFinders: Int = 24
  private static let mostPlacements: Int = 12
  private static let qrSides: StrideThrough<Int> = stride(from: 21, through: 177, by: 4)
  private static let oneFinderShapes: [SymbolShape] =
    SymbolShape.microQRSides.map { SymbolShape(family: .qr, columns: $0, rows: $0) }
    + QRCode.rectangularSizes.map { SymbolShape(family: .qr, columns: $0.columns, rows: $0.rows) }

  private let decided: Plane<Float>
  private let patterns: FixedPatterns
  private let sums: SummedArea<SIMD2<Float>>

  init(in confidences: Plane<Float>, patterns: FixedPatterns) {
    let decided = confidences.map(Self.decide)
    self.decided = decided
    self.patterns = patterns
    // The second lane alternates like a chessboard, so that it sums a timing pattern.
    sums = SummedArea(columns: decided.columns, rows: decided.rows) { x, y in
      SIMD2(decided[x, y], (x + y) & 1 == 0 ? decided[x, y] : -decided[x, y])
    }
  }

  static func decide(_ confidence: Float) -> Float { (confidence * decisiveness).clamped(to: -1...1) }

  /// The likeliest first.
  func placements(of formats: FormatSet) -> [Placement] {
    var found: [Placement] = []
    let centres = concentricPatterns()
    if formats.overlaps(.qrFamily) { found += qrPlacements(finders: centres.finders, formats: formats) }
    if formats.has(.aztec) { found += centres.bullseyes.map(aztecCore) }
    if formats.has(.dataMatrix) {
      found += DataMatrixSearch(sums: sums, columns: decided.columns, rows: decided.rows).placements()
    }
    return Array(found.sorted { $0.agreement > $1.agreement }.prefix(Self.mostPlacements))
  }

  private func concentricPatterns() -> (finders: [Cell], bullseyes: [(centre: Cell, agreement: Float)]) {
    var finders: [(centre: Cell, agreement: Float)] = []
    var bullseyes: [(centre: Cell, agreement: Float)] = []
    for y in 3..<max(3, decided.rows - 3) {
      for x in 3..<max(3, decided.columns - 3) {
        @inline(__always)
        func square(_ radius: Int) -> Float { sums.sum(aroundX: x, y: y, radius: radius).x }
        // Left and right of the centre, then above and below: a glance that rules out most places.
        guard abs(decided[x - 2, y] + decided[x + 2, y] + decided[x, y - 2] + decided[x, y + 2]) > 1.5 else {
          continue
        }
        let core = square(1)
        let withSecondRing = square(2)
        let secondRing = withSecondRing - core
        // Both patterns have a second ring of one colour.
        guard abs(secondRing) > 5 else { continue }
        let withThirdRing = square(3)
        let thirdRing = withThirdRing - withSecondRing
        let fourthRing = square(4) - withThirdRing
        // A coloured core may be as light as paper, so the rings alone may also make a finder.
        let finder = max(
          (core - secondRing + thirdRing) / 49, (thirdRing - secondRing - fourthRing) / 72 - 0.2)
        if finder > Self.leastFinderAgreement { finders.append(([x, y], finder)) }
        let bullseye = (2 * decided[x, y] - core + secondRing - thirdRing + fourthRing) / 81
        if bullseye > Self.leastFinderAgreement, bullseyes.count < Self.mostPlacements {
          bullseyes.append(([x, y], bullseye))
        }
      }
    }
    return (finders.sorted { $0.agreement > $1.agreement }.prefix(Self.mostFinders).map(\.centre), bullseyes)
  }

  /// Two finders in line fix the size. That leaves room for the third to be damaged or covered.
  private func qrPlacements(finders: [Cell], formats: FormatSet) -> [Placement] {
    var whole: [Placement] = []
    var partial: [Placement] = []
    for corner in finders {
      for (across, down) in Placement.turns {
        let offsets = finders.map { $0 &- corner }
        for side in Self.qrSides.prefix(while: { $0 <= max(decided.columns, decided.rows) + 4 }) {
          let partners = [across, down].count { offsets.contains($0 &* (side - 7)) }
          let isDiagonal = offsets.contains((down &- across) &* (side - 7))
          let shape = SymbolShape(family: .qr, columns: side, rows: side)
          if partners == 2 {
            whole.append(scored(shape, finder: corner, across: across, down: down))
          } else if partners == 1 || isDiagonal {
            let first = partners == 1 ? corner : corner &- across &* (side - 7)
            partial.append(scored(shape, finder: first, across: across, down: down))
          }
        }
      }
    }
    let paired = (whole.isEmpty ? partial : whole).filter { $0.agreement > Self.leastAgreement.withFinders }
    if !whole.isEmpty { return paired }
    let lone = finders.prefix(4).compactMap { loneFinderPlacement(at: $0, formats: formats) }
    return paired.sorted { $0.agreement > $1.agreement }.prefix(2) + lone
  }

  /// Micro QR and rMQR have one finder, and a small QR code may have lost the others.
  private func loneFinderPlacement(at finder: Cell, formats: FormatSet) -> Placement? {
    var best: Placement?
    for (across, down) in Placement.orientations {
      let origin = finder &- 3 &* (across &+ down)
      // Each has a timing pattern that runs on from the finder's top edge.
      let timing = (7..<11).reduce(Float(0)) {
        $0 + value(at: origin &+ across &* $1) * ($1.isMultiple(of: 2) ? 1 : -1)
      }
      guard timing > 1.5 else { continue }
      for shape in Self.oneFinderShapes where formats.has(shape.columns == shape.rows ? .microQR : .rMQR) {
        var placement = scored(shape, finder: finder, across: across, down: down)
        // The smaller sizes agree as well as the true one, but have no blank line beyond them.
        let beyond = (0..<shape.rows).reduce(Float(0)) {
          $0 + value(at: placement.cell(x: shape.columns, y: $1))
        }
        placement.agreement -= 0.3 * (1 + beyond / Float(shape.rows))
        if placement.agreement > best?.agreement ?? Self.leastAgreement.alone { best = placement }
      }
    }
    return best
  }

  private func aztecCore(at centre: Cell, agreement: Float) -> Placement {
    Placement(
      origin: centre &- SymbolShape.aztecCore.columns / 2, across: [1, 0], down: [0, 1], shape: .aztecCore,
      agreement: agreement)
  }

  private func scored(_ shape: SymbolShape, finder: Cell, across: Cell, down: Cell) -> Placement {
    var placement = Placement(
      origin: finder &- 3 &* (across &+ down), across: across, down: down, shape: shape)
    placement.agreement = patterns.agreement(of: placement, with: value)
    return placement
  }

  /// Beyond the grid lies paper.
  private func value(at cell: Cell) -> Float {
    decided.contains(cell.x, cell.y) ? decided[cell.x, cell.y] : -1
  }
}
