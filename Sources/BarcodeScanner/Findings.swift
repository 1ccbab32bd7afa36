import BarcodeModel

/// The symbols read so far in one picture, each only once.
struct Findings {
  private static let cellSide: Float = 128

  private(set) var barcodes: [Barcode] = []
  /// The symbols that touch each cell of the picture, so that a look-up does not grow with their number.
  private var cells: [SIMD2<Int>: [Int]] = [:]

  /// Whether a candidate lies on a symbol that is already read.
  func covers(_ box: Quad) -> Bool {
    let centre = box.centre
    return cells[Self.cell(of: centre)]?.contains { index in
      let known = barcodes[index].corners
      return known.scaled(by: 1.1).contains(centre) && box.area < 4 * known.area
    } ?? false
  }

  /// Returns false for a symbol that is known already.
  @discardableResult
  mutating func add(_ barcode: Barcode) -> Bool {
    let reach = Self.reach(of: barcode)
    let touched = Self.cells(under: reach)
    for index in touched.flatMap({ cells[$0] ?? [] }) {
      let known = barcodes[index]
      if known.hasSameValue(as: barcode), reach.intersects(Self.reach(of: known)) {
        if barcode.corners.area > 1.3 * known.corners.area { barcodes[index].corners = barcode.corners }
        return false
      }
      // Bars have one meaning. Matrix symbols, though, are sometimes printed inside one another.
      let areLinear = FormatSet.linear.has(known.format) && FormatSet.linear.has(barcode.format)
      if areLinear, known.corners.contains(barcode.corners.centre) { return false }
    }
    for cell in touched { cells[cell, default: []].append(barcodes.count) }
    barcodes.append(barcode)
    return true
  }

  /// Glare or a crease can cut bars in two, so a linear symbol claims a little beyond its top and bottom.
  private static func reach(of barcode: Barcode) -> Quad {
    let corners = barcode.corners
    guard FormatSet.linear.has(barcode.format) else { return corners.scaled(by: 0.8) }
    // Retail codes have digits below them, so two real ones are never as close as this.
    let share: Float = barcode.format.retailModules.map { 7 / $0 } ?? 0.04
    return Quad(
      centre: corners.centre, across: corners.across * 0.8,
      down: corners.down + corners.down.unit * corners.across.length * share)
  }

  static func cell(of point: Point) -> SIMD2<Int> {
    SIMD2(point.clamped(lowerBound: .zero, upperBound: Point(1e8, 1e8)) / cellSide, rounding: .down)
  }

  private static func cells(under quad: Quad) -> [SIMD2<Int>] {
    let points = quad.scaled(by: 1.4).points
    let (low, high) = (
      cell(of: points.reduce(points[0], pointwiseMin)), cell(of: points.reduce(points[0], pointwiseMax))
    )
    return (low.y...high.y).flatMap { y in (low.x...high.x).map { SIMD2($0, y) } }
  }
}
