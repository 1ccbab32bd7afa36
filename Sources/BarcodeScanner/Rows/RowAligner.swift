import BarcodeModel
import Glibc

/// Finds a column's rows from the edges between them, without knowing what they say.
struct RowAligner {
  /// The slants that are tried, as modules down for each module across.
  private static let slants: [Float] = Array(stride(from: -0.9, through: 0.9, by: 0.036))
  /// The window in which the slant is measured, in modules. Every symbol has that much beside its guard.
  private static let window: (across: Int, down: Float) = (26, 48)
  private static let linesPerModule: Float = 2
  /// Rows that differ by less than this share of the symbol's contrast are plain bars.
  private static let leastRowContrast: Float = 0.16
  /// As a share of a row. A greater move is measured only roughly, and so is measured again.
  private static let surestMove: Float = 0.15
  /// Neighbouring rows move nearly alike, and a low symbol has too few to measure a difference.
  private static let damping: Float = 2
  private static let workPerSample: Int = 8

  let sampler: RowSampler

  /// The column with its lines turned to run along the rows. Its `fixed` side stays where it is.
  ///
  /// Nil if it has no rows. `contrast` is the standard deviation along a row.
  func slanted(_ column: Column, about fixed: Side, contrast: Float) -> Column? {
    let module = column.module
    let linesPerStep = module / column.pitch / Self.linesPerModule
    let height = min(Float(column.spans.count - 1) / linesPerStep, Self.window.down * Self.linesPerModule)
    let count = Int(height) + 1
    let width = Self.window.across
    guard count > 4 else { return nil }

    var greys = [Float](repeating: 0, count: count * width)
    sampler.meter.charge(greys.count * Self.workPerSample)
    for line in 0..<count {
      let span = column[Float(column.spans.count - 1) / 2 + (Float(line) - height / 2) * linesPerStep]
      let start = fixed == .left ? span.left : span.right
      let step = span.across * (-fixed.sign / Float(column.modules))
      for x in 0..<width { greys[x * count + line] = sampler.grey(at: start + step * (Float(x) + 0.5)) }
    }
    // Each strip holds the changes down one module's width, over a module's height, less their mean.
    var change: Float = 0
    let strips: [[Float]] = (0..<width).map { (x: Int) in
      let strip = greys[x * count..<(x + 1) * count]
      let changes: [Float] = zip(strip, strip.dropFirst(2)).map { abs($1 - $0) }
      let mean: Float = changes.reduce(0, +) / Float(changes.count)
      change += mean / Float(width)
      return changes.map { $0 - mean }
    }
    guard change > Self.leastRowContrast * contrast else { return nil }

    sampler.meter.charge(greys.count * Self.slants.count / 2)
    let sharpness = Self.slants.map { Self.sharpness(of: strips, slant: $0) }
    let slant = zip(Self.slants, sharpness).max { $0.1 < $1.1 }?.0 ?? 0
    let drop = slant * Float(column.modules) * module / column.pitch
    var turned = column
    for line in column.spans.indices {
      let far = column[Float(line) + drop]
      if fixed == .left { turned.spans[line].right = far.right } else { turned.spans[line].left = far.left }
    }
    return turned
  }

  /// How well the edges between rows line up when the strips are added at a slant.
  private static func sharpness(of strips: [[Float]], slant: Float) -> Float {
    let margin = Int(Float(strips.count) * linesPerModule)
    var sums = [Float](repeating: 0, count: strips[0].count + 2 * margin)
    sums.withUnsafeMutableBufferPointer { sums in
      for (x, strip) in strips.enumerated() {
        let first = margin - Int((slant * Float(x) * linesPerModule).rounded())
        strip.withUnsafeBufferPointer { strip in
          for line in strip.indices { sums[first &+ line] += strip[line] }
        }
      }
    }
    return sums.reduce(0) { $0 + $1 * $1 }
  }

  /// The column, which has a line for each row, with each moved to its row's middle. Its `trusted` side,
  /// which adjoins a column that has been read, moves less.
  func centred(_ column: Column, trusting trusted: Side) -> Column {
    let first = centredOnce(column, trusting: trusted)
    return first.move < Self.surestMove ? first.column : centredOnce(first.column, trusting: trusted).column
  }

  /// The move is the greatest of any row, as a share of a row.
  private func centredOnce(_ column: Column, trusting trusted: Side) -> (column: Column, move: Float) {
    let halves = rowPhases(column)
    let usual = halves.map { $0.left.energy + $0.right.energy }.sorted()[halves.count / 2] / 2
    func offsets(_ phases: [Phase]) -> [Float] {
      let values = phases.map { SIMD4(repeating: atan2($0.wave.y, $0.wave.x) / (2 * .pi)) }
      let weights = phases.map { $0.wave.length / ($0.energy + usual + 1) }
      return values.smoothed(weights: weights, reach: column.smoothingLines, damping: Self.damping).map {
        $0.x.clamped(to: -0.5...0.5)
      }
    }
    let left = offsets(halves.map(\.left))
    let right = offsets(halves.map(\.right))
    var centred = column
    for row in column.spans.indices {
      let mean = (left[row] + right[row]) / 2
      // Halfway between the tilt that was measured and the one that would leave the trusted side in place.
      let tilt = (right[row] - left[row] - trusted.sign * mean) / 2
      centred.spans[row] = Span(
        left: column[Float(row) + mean - tilt].left, right: column[Float(row) + mean + tilt].right)
    }
    return (centred, (left + right).reduce(0) { max($0, abs($1)) })
  }

  /// How the change from line to line rises and falls over one row.
  private struct Phase {
    /// Its angle is 0 if the change peaks where the rows should meet.
    var wave: Point = .zero
    var energy: Float = 0
  }

  /// For each row, in the left and the right half of the column.
  private func rowPhases(_ column: Column) -> [(left: Phase, right: Phase)] {
    let quarters: [Point] = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
    let rows = column.spans.count
    var phases = [(left: Phase, right: Phase)](repeating: (Phase(), Phase()), count: rows)
    var previous = [Float](repeating: 0, count: column.modules)
    sampler.meter.charge(4 * rows * column.modules * Self.workPerSample)
    // From the middle of the first row to that of the last, since the outer edges have no counterpart.
    let lines = 2...4 * rows - 3
    for line in lines.lowerBound - 1...lines.upperBound {
      let span = column[(Float(line) - 1.5) / 4]
      let step = span.across / Float(column.modules)
      var change = Point.zero
      for x in previous.indices {
        let grey = sampler.grey(at: span.left + step * (Float(x) + 0.5))
        change[2 * x < column.modules ? 0 : 1] += (grey - previous[x]) * (grey - previous[x])
        previous[x] = grey
      }
      guard lines.contains(line) else { continue }
      // Each edge between rows counts for the rows on both sides of it.
      let above = (line - 2) / 4
      for row in above...above + 1 {
        phases[row].left.wave += quarters[line % 4] * change.x
        phases[row].left.energy += change.x
        phases[row].right.wave += quarters[line % 4] * change.y
        phases[row].right.energy += change.y
      }
    }
    return phases
  }
}
