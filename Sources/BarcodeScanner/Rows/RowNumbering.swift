/// Where a symbol's rows lie along a column of close lines, from the row numbers that those lines read.
struct RowNumbering {
  /// Neighbouring lines that read the same pattern.
  struct Run {
    let pattern: Int
    let row: Int
    /// The middle one of the lines.
    var line: Float
    var weight: Float
  }

  /// A line that fits worse than this is not counted.
  private static let mostMisfit: Float = 0.3
  /// Runs further apart than this are not paired to guess the rows' height.
  private static let pairingReach: Int = 9
  /// In rows: how far a run may lie from where it is expected, and the more for each row of distance, which
  /// allows for perspective.
  private static let tolerance: (near: Float, perRow: Float) = (0.6, 0.08)
  private static let linesPerRow: ClosedRange<Float> = 0.9...40
  private static let smoothingRows: Float = 4

  /// Those that agree with each other.
  let runs: [Run]
  private let anchor: Run
  /// Lines to a row. It is negative if the rows are numbered against the lines.
  private let pitch: Float

  /// Nil unless at least three rows agree. `row` gives the row that a pattern stands for.
  init?(_ matches: [PatternMatcher.Match?], row: (_ pattern: Int) -> Int) {
    let all = Self.runs(in: matches, row: row)
    var best: (anchor: Run, pitch: Float, support: Float)?
    for (index, first) in all.enumerated() {
      for second in all[(index + 1)...].prefix(Self.pairingReach) where second.row != first.row {
        let pitch = (second.line - first.line) / Float(second.row - first.row)
        guard Self.linesPerRow.contains(abs(pitch)) else { continue }
        let support = all.reduce(0) { $0 + $1.weight * Self.agreement(of: $1, with: first, pitch: pitch) }
        if support > best?.support ?? 0 { best = (first, pitch, support) }
      }
    }
    guard let best else { return nil }
    anchor = best.anchor
    pitch = best.pitch
    runs = all.filter { Self.agreement(of: $0, with: best.anchor, pitch: best.pitch) > 0 }
    guard Set(runs.map(\.row)).count >= 3 else { return nil }
  }

  /// The line through the middle of each of these rows.
  func lines(ofRows rows: Range<Int>) -> [Float] {
    func expected(_ row: Int) -> Float { anchor.line + Float(row - anchor.row) * pitch }
    var departures = [SIMD4<Float>](repeating: .zero, count: rows.count)
    var weights = [Float](repeating: 0, count: rows.count)
    for run in runs where rows.contains(run.row) && run.weight > weights[run.row - rows.lowerBound] {
      departures[run.row - rows.lowerBound].x = run.line - expected(run.row)
      weights[run.row - rows.lowerBound] = run.weight
    }
    return zip(rows, departures.smoothed(weights: weights, reach: Self.smoothingRows)).map {
      expected($0) + $1.x
    }
  }

  /// From 1 for a run just where the anchor expects it, to 0.
  private static func agreement(of run: Run, with anchor: Run, pitch: Float) -> Float {
    let distance = (run.line - anchor.line) / pitch
    let error = (Float(run.row - anchor.row) - distance) / (tolerance.near + tolerance.perRow * abs(distance))
    return max(0, 1 - error * error)
  }

  private static func runs(in matches: [PatternMatcher.Match?], row: (Int) -> Int) -> [Run] {
    var runs: [Run] = []
    for case (let line, let match?) in matches.enumerated() where match.misfit < mostMisfit {
      let weight = min(match.confidence, 1) + 0.05
      if let last = runs.last, last.pattern == match.index {
        runs[runs.count - 1].weight += weight
        runs[runs.count - 1].line += (Float(line) - last.line) * weight / (last.weight + weight)
      } else {
        runs.append(Run(pattern: match.index, row: row(match.index), line: Float(line), weight: weight))
      }
    }
    return runs
  }
}
