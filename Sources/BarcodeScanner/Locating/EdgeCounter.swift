import BarcodeModel
import Pixels

/// Tells symbols from print and stripes by the runs of dark and light along a few lines.
final class EdgeCounter {
  /// What a few lines across a box show.
  struct Crossing {
    /// The mean number on a line.
    let edges: Float
    let module: Float
    /// The share of the rarer of dark and light: near a half in a symbol, and far less in print.
    let balance: Float
    let blankLines: Int
    /// The share of runs that differ from the last one of their shade. In stripes, next to none do.
    let variety: Float
    /// Lines on which some twenty runs in a row do not differ, as in stripes that lie among other things.
    let stripedLines: Int
    /// From -1 to 1, how alike two lines well apart are in the middle. Across bars they are the same.
    let sameness: Float
  }

  private static let crossings: Int = 7

  private let lines: Scratch<UInt8> = Scratch()

  /// Follows a few lines across a box.
  func count(
    edgesAlong side: Point, _ other: Point, at centre: Point, level: Int, pyramid: Pyramid
  ) -> Crossing {
    let width = max(2, Int(side.length / Float(1 << level)))
    let patch = lines.view(PixelSize(width: width, height: Self.crossings))
    let axes = Axes(
      origin: centre - side / 2 - other / 2, u: side / Float(width), v: other / Float(Self.crossings))
    pyramid.cut(patch, along: axes, level: level)
    let range = patch.range()
    let swing = max(4, (Int(range.upperBound) - Int(range.lowerBound)) / 5)
    var (edges, span, light, blank, changes, striped) = (0, 0, 0, 0, 0, 0)
    for y in 0..<Self.crossings {
      let row = patch.row(y)
      var (low, high, heading, first, last) = (Int(row[0]), Int(row[0]), 0, 0, 0)
      var (runs, streak, longestStreak) = ((0, 0), 0, 0)
      for x in 1..<width {
        let value = Int(row[x])
        (low, high) = (min(low, value), max(high, value))
        guard (heading <= 0 && value - low > swing) || (heading >= 0 && high - value > swing) else {
          continue
        }
        if heading == 0 { first = x } else { edges += 1 }
        if heading > 0 { light += x - last }
        let (run, change) = (x - last, abs(x - last - runs.0))
        // A change of one pixel is mostly rounding, except in the finest bars.
        if runs.0 > 0, change > (level == 0 && run < 3 ? 0 : 1), change * 4 > run { changes += 1 }
        streak = change > max(1, run / 4) || run < 2 ? 0 : streak + 1
        longestStreak = max(longestStreak, streak)
        runs = (runs.1, heading == 0 ? 0 : run)
        (heading, low, high, last) = (value - low > swing && heading <= 0 ? 1 : -1, value, value, x)
      }
      span += last - first
      if longestStreak >= 22 { striped += 1 }
      if (last - first) * 3 < width { blank += 1 }
    }
    // Runs in every symbology are about two modules long on average.
    return Crossing(
      edges: Float(edges) / Float(Self.crossings),
      module: side.length / Float(width) * Float(span) / Float(max(1, 2 * edges)),
      balance: Float(min(light, span - light)) / Float(max(1, span)), blankLines: blank,
      variety: Float(changes) / Float(max(1, edges)), stripedLines: striped,
      sameness: correlation(patch.row(1) + width / 3, patch.row(5) + width / 3, count: min(width / 3, 128)))
  }
}
