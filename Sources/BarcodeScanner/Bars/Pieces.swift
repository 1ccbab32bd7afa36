import BarcodeModel

/// Joins the reads of one linear symbol that glare or a finger has cut along its length.
///
/// Identical labels above each other line up just as well. They are told apart by what lies between the
/// bars, and by how high a symbol can be.
struct Pieces {
  /// No symbol is higher than this many modules. A full EAN-13 has 69, and a shipping label's GS1-128 has 64.
  private static let greatestHeight: Float = 85
  /// Nor than this share of its length, which bounds the search for its other pieces.
  private static let greatestAspect: Float = 1.7
  /// Bars on a wavy label, or under a rolling shutter, stray sideways by up to this share of the length.
  private static let greatestBend: Float = 0.12
  /// A bar or a space is about this many modules wide on average, in every format.
  private static let meanElement: Float = 1.7
  /// The least swing that makes an edge, as a share of the contrast.
  private static let swing: Float = 0.12

  private let findings: [Findings.Finding]
  private let pyramid: Pyramid
  private var index: SpatialIndex = SpatialIndex()

  init(of findings: [Findings.Finding], in pyramid: Pyramid) {
    self.findings = findings
    self.pyramid = pyramid
    for (number, finding) in findings.enumerated() where finding.barcode.format.isLinear {
      index.insert(number, at: finding.barcode.corners.centre)
    }
  }

  /// The findings' barcodes, with each symbol's pieces as one.
  var joined: [Barcode] {
    var barcodes: [Barcode?] = findings.map(\.barcode)
    for number in barcodes.indices {
      guard var whole = barcodes[number], whole.format.isLinear else { continue }
      for other in column(of: whole) where other > number {
        guard let piece = barcodes[other], isCut(piece, from: whole) else { continue }
        whole.corners = Self.span(whole.corners, piece.corners)
        whole.addOn = whole.addOn ?? piece.addOn
        barcodes[other] = nil
      }
      barcodes[number] = whole
    }
    return barcodes.compactMap(\.self)
  }

  /// The findings of the same value that lie above or below this one, the nearest first.
  private func column(of barcode: Barcode) -> [Int] {
    let corners = barcode.corners
    let height = 2 * Self.greatestAspect * corners.across.length
    let reach = Quad(centre: corners.centre, across: corners.across / 2, down: corners.down.unit * height)
    let distances: [(distance: Float, number: Int)] = index.items(under: reach).compactMap { number in
      let other = findings[number].barcode
      let hasOtherAddOn = barcode.addOn != nil && other.addOn != nil && barcode.addOn != other.addOn
      guard other.hasSameValue(as: barcode), !hasOtherAddOn else { return nil }
      let offset = other.corners.centre - corners.centre
      // A piece of wavy bars leans any way, so the next may also lie square to its length.
      let aside = min(abs(offset.cross(corners.down.unit)), abs(offset.dot(corners.across.unit)))
      let misfit = max(aside, (other.corners.across - corners.across).length)
      return misfit < Self.greatestBend * corners.across.length ? (offset.length, number) : nil
    }
    return distances.sorted(by: <).map(\.number)
  }

  private func isCut(_ piece: Barcode, from whole: Barcode) -> Bool {
    var both = whole
    both.corners = Self.span(whole.corners, piece.corners)
    let limit = Self.greatestHeight * both.corners.across.length / max(modules(of: whole), modules(of: piece))
    guard both.corners.down.length < limit else { return false }
    let isInLine = whole.corners.alignment(with: piece.corners) != nil
    switch BarGap(between: whole.corners, and: piece.corners, in: pyramid) {
    case .obscured: return true
    case .fading: return isInLine
    case .printed: return false
    case .blank:
      // Low labels on a sheet go on beyond what one symbol could be.
      return isInLine
        && column(of: both).allSatisfy { number in
          guard let alignment = both.corners.alignment(with: findings[number].barcode.corners) else {
            return true
          }
          return alignment.gap > both.corners.down.length || alignment.height < limit
        }
    }
  }

  private func modules(of barcode: Barcode) -> Float {
    if let modules = barcode.format.retailModules { return modules }
    let corners = barcode.corners
    let count = max(Int(corners.across.length), 1)
    let probe = pyramid.probe(forStep: 1)
    let levels = (0..<count).map { probe[corners.centre + corners.across * (Float($0) / Float(count) - 0.5)] }
    let edges = Edges(in: Profile(levels: levels, visible: levels.indices), share: Self.swing)
    return Self.meanElement * Float(max(edges.count, 1))
  }

  private static func span(_ one: Quad, _ other: Quad) -> Quad {
    func top(_ quad: Quad) -> Float { (quad.topLeft + quad.topRight).dot(one.down) }
    func bottom(_ quad: Quad) -> Float { (quad.bottomLeft + quad.bottomRight).dot(one.down) }
    let upper = top(one) < top(other) ? one : other
    let lower = bottom(one) > bottom(other) ? one : other
    return Quad(upper.topLeft, upper.topRight, lower.bottomRight, lower.bottomLeft)
  }
}

extension Barcode {
  /// A retail symbol is 69 modules high at most, and looks up to this high when it is seen at a slant.
  private static let greatestRetailHeight: Float = 100

  /// Whether a symbol of this format and length cannot be this many pixels high.
  func isNever(asHighAs height: Float) -> Bool {
    format.retailModules.map { height > Self.greatestRetailHeight * corners.across.length / $0 } ?? false
  }
}
