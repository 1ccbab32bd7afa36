import Pixels

/// Sums the strength of a patch's edges down each column, and along each row, of a part of it.
final class EdgeProjector {
  typealias Strengths = UnsafeBufferPointer<Float>

  private let storage: Scratch<Float> = Scratch()

  /// Valid until the next call. The part must have a column to its right and a row below it.
  func project(_ patch: PixelView, columns: Range<Int>, rows: Range<Int>) -> (
    across: Strengths, down: Strengths
  ) {
    let width = columns.count
    let across = storage.take(width + rows.count)
    let down = across + width
    across.update(repeating: 0, count: width)
    for (index, y) in rows.enumerated() {
      let row = patch.row(y) + columns.lowerBound
      let below = patch.row(y + 1) + columns.lowerBound
      // Two loops, as each vectorises alone and together they do not.
      for x in 0..<width {
        let step = Int32(row[x &+ 1]) &- Int32(row[x])
        across[x] += Float(step) * Float(step)
      }
      var sum: Int32 = 0
      for x in 0..<width {
        let step = Int32(Int16(below[x]) &- Int16(row[x]))
        sum &+= step &* step
      }
      down[index] = Float(sum)
    }
    return (Strengths(start: across, count: width), Strengths(start: down, count: rows.count))
  }

  /// The weight of one of `count` strengths under a Welch window.
  static func taper(_ index: Int, of count: Int) -> Float {
    let along = (Float(index) + 0.5) * (2 / Float(count)) - 1
    return 1 - along * along
  }
}
