import BarcodeModel

/// A grid of modules on which symbols may lie anywhere.
struct ModuleField {
  /// So many blank lines between inked ones are no chance.
  private static let fewestGaps: Int = 3

  let shades: Plane<Float>
  let isInverted: Bool
  /// From the grid's modules to the picture.
  let position: (Point) -> Point

  var inverted: ModuleField {
    ModuleField(shades: shades.map(-), isInverted: !isInverted, position: position)
  }

  /// Without the blank lines that a terminal or a receipt printer leaves between rows. Nil if it has none.
  var withoutGaps: ModuleField? {
    let columns = Self.lines(shades.columns, ofLength: shades.rows) { shades[$0, $1] }
    let rows = Self.lines(shades.rows, ofLength: shades.columns) { shades[$1, $0] }
    guard columns.count < shades.columns || rows.count < shades.rows else { return nil }
    func original(_ place: Float, among lines: [Int]) -> Float {
      let index = Int(place).clamped(to: 0...lines.count - 1)
      return place + Float(lines[index] - index)
    }
    let closed = Plane<Float>(columns: columns.count, rows: rows.count) { shades[columns[$0], rows[$1]] }
    return ModuleField(shades: closed, isInverted: isInverted) {
      position(Point(original($0.x, among: columns), original($0.y, among: rows)))
    }
  }

  /// The lines that are no gaps. Their ends are not looked at, since print may lie there.
  private static func lines(_ count: Int, ofLength length: Int, shade: (Int, Int) -> Float) -> [Int] {
    let isInked = (0..<count).map { line in (length / 5..<length * 4 / 5).contains { shade(line, $0) > 0 } }
    let gaps = (0..<count).dropFirst().dropLast().filter {
      !isInked[$0] && isInked[$0 - 1] && isInked[$0 + 1]
    }
    return (0..<count).filter { gaps.count < fewestGaps || !gaps.contains($0) }
  }
}

extension ModuleField {
  /// Where a module is sampled, in modules from its centre, and what each sample counts.
  typealias Stencil = [(offset: Point, weight: Float)]

  static let centre: Stencil = [(.zero, 1)]
  /// Evens out noise.
  static let area: Stencil = [[1, 1], [1, -1], [-1, 1], [-1, -1]].map { (0.2 * $0, 0.25) }
  /// In a halftone symbol only the middle ninth is data. A lens blurs 0.4 of the picture around it into that.
  static let halftone: Stencil = centre + [[1, 0], [-1, 0], [0, 1], [0, -1]].map { ($0 / 3, -0.4 / 4) }
  private static let workPerSample: Int = 15

  /// `step` is the finest detail that matters, in pixels.
  init(
    size: Point, by stencil: Stencil = centre, step: Float, isInverted: Bool = false, in pyramid: Pyramid,
    position: @escaping (Point) -> Point
  ) {
    let probe = pyramid.probe(forStep: step)
    let levels = Plane<Float>(columns: Int(size.x), rows: Int(size.y)) { x, y in
      stencil.reduce(0) { $0 + $1.weight * probe[position(Point(Float(x), Float(y)) + 0.5 + $1.offset)] }
    }
    pyramid.meter.charge(levels.values.count * stencil.count * Self.workPerSample)
    self.init(shades: levels.shades(isInverted: isInverted), isInverted: isInverted, position: position)
  }
}
