import BarcodeModel

/// A grid of modules on which symbols may lie anywhere.
struct ModuleField {
  /// So many blank lines between inked ones are no chance.
  private static let fewestGaps: Int = 3

  let shades: Plane<Float>
  let isInverted: Bool
  /// From the grid's modules to the picture.
  let position: (Point) -> Point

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
