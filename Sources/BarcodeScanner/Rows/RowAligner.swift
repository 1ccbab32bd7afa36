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
  /// A column's rows are measured in this many strips side by side.
  private static let strips: Int = 4
  /// In rows, how far a column's far side may lie above or below its near one.
  private static let tilts: [Float] = Array(stride(from: -1.2, through: 1.2, by: 0.1))
  /// What it costs to tilt by a row, and to tilt by a row more than the row above. Plain edges gain about 1.
  private static let tiltCost: (own: Float, bend: Float) = (0.08, 3)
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
    let waves = rowWaves(column)
    /// The row's wave at the trusted side, if the row is tilted so.
    func wave(inRow row: Int, tilt: Float) -> Point {
      waves[row].enumerated().reduce(.zero) { sum, strip in
        let share = (Float(strip.offset) + 0.5) / Float(Self.strips)
        let turn = Point(angle: -2 * .pi * tilt * (trusted == .left ? share : 1 - share))
        return sum + strip.element * turn.x + strip.element.perpendicular * turn.y
      }
    }
    let tilts = cheapestPath(through: Self.tilts, count: waves.count) { row, tilt in
      Self.tiltCost.own * tilt * tilt - wave(inRow: row, tilt: tilt).x
    } bend: {
      Self.tiltCost.bend * ($1 - $0) * ($1 - $0)
    }
    let tilted = tilts.enumerated().map(wave)
    let ends = zip(tilts, tilted).map { tilt, wave in
      let offset = atan2(wave.y, wave.x) / (2 * .pi)
      return trusted == .left ? SIMD4(offset, offset + tilt, 0, 0) : SIMD4(offset + tilt, offset, 0, 0)
    }
    var centred = column
    let smooth = ends.smoothed(
      weights: tilted.map(\.length), reach: column.smoothingLines, damping: Self.damping)
    for (row, end) in smooth.enumerated() {
      centred.spans[row].left = column[Float(row) + end.x].left
      centred.spans[row].right = column[Float(row) + end.y].right
    }
    return centred
  }

  /// For each row and strip, how the change from line to line rises and falls over the row. A wave's angle is 0
  /// if the change peaks where the rows should meet, and the lengths in a row add up to less than 1.
  private func rowWaves(_ column: Column) -> [[Point]] {
    let quarters: [Point] = [Point(1, 0), Point(0, 1), Point(-1, 0), Point(0, -1)]
    let rows = column.spans.count
    var waves = [[Point]](repeating: [Point](repeating: .zero, count: Self.strips), count: rows)
    var energies = [Float](repeating: 0, count: rows)
    var previous = [Float](repeating: 0, count: column.modules)
    sampler.meter.charge(4 * rows * column.modules * Self.workPerSample)
    // From the middle of the first row to that of the last, since the outer edges have no counterpart.
    let lines = 2...4 * rows - 3
    for line in lines.lowerBound - 1...lines.upperBound {
      let span = column[(Float(line) - 1.5) / 4]
      var changes = SIMD4<Float>.zero
      for x in previous.indices {
        let grey = sampler.grey(at: span[(Float(x) + 0.5) / Float(column.modules)])
        changes[x * Self.strips / column.modules] += (grey - previous[x]) * (grey - previous[x])
        previous[x] = grey
      }
      guard lines.contains(line) else { continue }
      // Each edge between rows counts for the rows on both sides of it.
      let above = (line - 2) / 4
      for row in above...above + 1 {
        for strip in 0..<Self.strips { waves[row][strip] += quarters[line % 4] * changes[strip] }
        energies[row] += changes.sum()
      }
    }
    let usual = energies.sorted()[rows / 2]
    return zip(waves, energies).map { waves, energy in waves.map { $0 / (energy + usual + 1) } }
  }
}
