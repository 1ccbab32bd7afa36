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
    /// In the level's pixels.
    let shortestRun: Int
    /// The share of runs that differ from the last one of their shade. In stripes, next to none do.
    let variety: Float
    /// From -1 to 1, how alike two lines well apart are in the middle. Across bars they are the same.
    let sameness: Float
  }

  private static let lineCount: Int = 7
  /// An edge swings by a fifth of the contrast, and by more than noise does.
  private static let swing: (divisor: Int, least: Int) = (5, 4)
  /// Runs in every symbology are about this many modules long on average.
  private static let modulesPerRun: Float = 2
  private static let workPerPixel: Int = 6

  private let lines: Scratch<UInt8> = Scratch()

  /// Follows a few lines along `side`, spread over `other`.
  func count(edgesAlong side: Point, _ other: Point, at centre: Point, level: Int, pyramid: Pyramid)
    -> Crossing
  {
    let width = max(2, Int(side.length / Float(1 << level)))
    let patch = lines.view(PixelSize(width: width, height: Self.lineCount))
    let axes = Axes(
      origin: centre - side / 2 - other / 2, u: side / Float(width), v: other / Float(Self.lineCount))
    pyramid.cut(patch, along: axes, level: level)
    pyramid.meter.charge(patch.size.area * Self.workPerPixel)
    let range = patch.range()
    let swing = max(Self.swing.least, (range.count - 1) / Self.swing.divisor)
    let runs = (0..<Self.lineCount).map {
      Runs(along: patch.row($0), count: width, swing: swing, isFinest: level == 0)
    }
    let edges = runs.reduce(0) { $0 + $1.count }
    let span = runs.reduce(0) { $0 + $1.span }
    let light = runs.reduce(0) { $0 + $1.light }
    return Crossing(
      edges: Float(edges) / Float(Self.lineCount),
      module: axes.u.length * Float(span) / max(1, Self.modulesPerRun * Float(edges)),
      balance: Float(min(light, span - light)) / Float(max(1, span)),
      blankLines: runs.count { $0.span * 3 < width },
      shortestRun: runs.map(\.shortest).min() ?? .max,
      variety: Float(runs.reduce(0) { $0 + $1.changes }) / Float(max(1, edges)),
      sameness: Comparison(
        patch, at: [width / 3, 1], patch, at: [width / 3, 5], size: [min(width / 3, 128), 1]
      ).strictCorrelation)
  }

  /// The runs between the first and the last edge of one line.
  private struct Runs {
    var count: Int = 0
    /// Pixels in all of them, and in the light ones.
    var span: Int = 0
    var light: Int = 0
    /// Runs that differ from the last one of their shade.
    var changes: Int = 0
    var shortest: Int = .max

    init(along row: UnsafePointer<UInt8>, count width: Int, swing: Int, isFinest: Bool) {
      var low = Int(row[0])
      var high = low
      var heading = 0
      var lastEdge = 0
      var lastRun = 0
      var lastOfShade = 0
      for x in 1..<width {
        let value = Int(row[x])
        low = min(low, value)
        high = max(high, value)
        let rises = heading <= 0 && value - low > swing
        guard rises || (heading >= 0 && high - value > swing) else { continue }
        let run = heading == 0 ? 0 : x - lastEdge
        let change = abs(run - lastOfShade)
        if heading != 0 {
          count += 1
          shortest = min(shortest, run)
        }
        if heading > 0 { light += run }
        span += run
        // A change of one pixel is mostly rounding, except in the finest bars.
        let rounding = isFinest && run < 3 ? 0 : 1
        if lastOfShade > 0, change > rounding, change * 4 > run { changes += 1 }
        lastOfShade = lastRun
        lastRun = run
        lastEdge = x
        heading = rises ? 1 : -1
        low = value
        high = value
      }
    }
  }
}
