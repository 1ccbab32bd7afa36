import Symbologies

/// The codewords at both ends of PDF417's rows. Each gives its row's number and a third of the symbol's shape.
enum RowIndicators {
  private static let base: Int = 30

  static func row(ofPattern index: Int) -> Int {
    let (cluster, value) = index.quotientAndRemainder(dividingBy: PatternTable.clusterSize)
    return value / base * 3 + cluster
  }

  /// The shape that most of one side's indicators give.
  static func shape(from runs: [RowNumbering.Run], on side: Side) -> PDF417.Shape? {
    var votes = [[Float]](repeating: [Float](repeating: 0, count: base), count: 3)
    for run in runs {
      votes[field(inRow: run.row, on: side)][run.pattern % PatternTable.clusterSize % base] += run.weight
    }
    let fields = votes.compactMap { tally in
      tally.indices.filter { tally[$0] > 0 }.max { tally[$0] < tally[$1] }
    }
    guard fields.count == votes.count else { return nil }
    return PDF417.Shape(rows: 3 * fields[0] + fields[1] % 3 + 1, columns: fields[2] + 1, level: fields[1] / 3)
  }

  /// The one pattern that belongs in a row.
  static func choice(inRow row: Int, on side: Side, of shape: PDF417.Shape) -> PatternChoice {
    let fields = [(shape.rows - 1) / 3, 3 * shape.level + (shape.rows - 1) % 3, shape.columns - 1]
    let value = row / 3 * base + fields[field(inRow: row, on: side)]
    return PatternChoice(only: row % 3 * PatternTable.clusterSize + value, of: .codewords)
  }

  private static func field(inRow row: Int, on side: Side) -> Int { (side == .left ? row : row + 2) % 3 }
}
