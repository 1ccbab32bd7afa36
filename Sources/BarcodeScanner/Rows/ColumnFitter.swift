import BarcodeModel

/// A column that has been fitted to the picture, and what its lines say.
struct FittedColumn {
  var column: Column
  var matches: [PatternMatcher.Match]
  var optics: Optics

  var misfit: Float { Self.typical(matches.map(\.misfit)) }

  /// The mean of the better two thirds, since some lines may be damaged or lie between rows.
  static func typical(_ misfits: [Float]) -> Float {
    let better = misfits.sorted().prefix((2 * misfits.count + 2) / 3)
    return better.reduce(0, +) / Float(better.count)
  }
}

/// Fits a column to the picture: it reads the patterns, moves the column to suit them, and reads again.
struct ColumnFitter {
  typealias Choices = (_ line: Int) -> PatternChoice

  private static let mostRounds: Int = 4
  /// In modules. A smaller move changes no reading.
  private static let settled: Float = 0.1
  /// A line that fits worse than this says nothing about where the column is.
  private static let hopelessMisfit: Float = 0.4
  /// The lines that stand for a column when many places or optics are tried.
  private static let trialLines: Int = 6
  /// In modules. A fit finds its way from half of this.
  private static let searchStep: Float = 0.45
  private static let work: (perLine: Int, perPattern: Int) = (1200, 1)

  let sampler: RowSampler
  let matchers: PatternMatchers

  /// `isByRows` says that each line is the middle of a row.
  func fit(_ start: Column, optics: Optics, isByRows: Bool, choices: Choices) -> FittedColumn {
    var fitted = FittedColumn(column: start, matches: [], optics: optics)
    for _ in 0..<Self.mostRounds {
      let before = fitted.optics
      let profiles =
        isByRows
        ? sampler.profiles(ofRows: fitted.column, optics: before) : sampler.profiles(ofLines: fitted.column)
      fitted.matches = profiles.indices.map { match(profiles[$0], choices($0), optics: before) }
      let table = choices(0).table
      let move = displace(&fitted, profiles: profiles, table: table)
      let best = profiles.indices.sorted { fitted.matches[$0].misfit < fitted.matches[$1].misfit }
      let seen = best.prefix(Self.trialLines).map { (profile: profiles[$0], index: fitted.matches[$0].index) }
      fitted.optics = matchers.tuned(before, to: seen, of: table, steps: 1)
      sampler.meter.charge(seen.count * Self.work.perLine)
      if move < Self.settled, fitted.optics == before { break }
    }
    return fitted
  }

  func match(_ profile: InkProfile, _ choice: PatternChoice, optics: Optics) -> PatternMatcher.Match {
    sampler.meter.charge(Self.work.perLine + choice.indices.count * Self.work.perPattern)
    return matchers[optics].match(profile, choice)
  }

  /// The column stretched from its `fixed` side to the width at which it reads best.
  func stretched(
    _ column: Column, from fixed: Side, by growths: ClosedRange<Float>, optics: Optics, choices: Choices
  ) -> Column {
    let step = Self.searchStep / Float(column.modules)
    let trials = stride(from: growths.lowerBound, through: growths.upperBound, by: step).map {
      growth -> Column in
      var trial = column
      trial.spans = column.spans.map {
        fixed == .left ? $0.slid(left: 0, right: growth) : $0.slid(left: -growth, right: 0)
      }
      trial.bulge += fixed.sign * growth / (4 * (2 + growth))
      return trial
    }
    return best(of: trials, optics: optics, choices: choices)
  }

  /// The column slid along its rows, by up to `reach` modules, to where it reads best.
  func slid(_ column: Column, reach: Float, optics: Optics, choices: Choices) -> Column {
    let steps = Int(reach / Self.searchStep)
    let trials = (-steps...steps).map { count -> Column in
      let share = Float(count) * Self.searchStep / Float(column.modules)
      var trial = column
      trial.spans = column.spans.map { $0.slid(left: share, right: share) }
      return trial
    }
    return best(of: trials, optics: optics, choices: choices)
  }

  private func best(of trials: [Column], optics: Optics, choices: Choices) -> Column {
    let all = trials[0].spans.count
    let count = min(all, Self.trialLines)
    let lines = (0..<count).map { (2 * $0 + 1) * all / (2 * count) }
    let misfits = trials.map { trial in
      FittedColumn.typical(
        lines.map { line in
          let profile = sampler.profile(along: trial.spans[line], modules: trial.modules, bulge: trial.bulge)
          return match(profile, choices(line), optics: optics).misfit
        })
    }
    return trials[misfits.indices.min { misfits[$0] < misfits[$1] } ?? 0]
  }

  /// Moves the column onto the patterns that were read, and returns the mean move in modules.
  private func displace(_ fitted: inout FittedColumn, profiles: [InkProfile], table: PatternTable) -> Float {
    let matcher = matchers[fitted.optics]
    let usual = fitted.misfit + 1e-3
    let moves = zip(profiles, fitted.matches).map { profile, match -> SIMD4<Float> in
      let move = profile.displacement(from: matcher.drawing(of: match.index, in: table))
      return SIMD4(move.left, move.right, move.bulge, 0)
    }
    let weights = fitted.matches.map { match -> Float in
      let excess = match.misfit / (2 * usual)
      return match.misfit < Self.hopelessMisfit ? 1 / (1 + excess * excess) : 0
    }
    let modules = Float(fitted.column.modules)
    var total: Float = 0
    for (line, move) in moves.smoothed(weights: weights, reach: fitted.column.smoothingLines).enumerated() {
      let left = move.x.clamped(to: -1...1)
      let right = move.y.clamped(to: -1...1)
      fitted.column.spans[line] = fitted.column.spans[line].slid(left: left / modules, right: right / modules)
      // The three parts of a move are not quite independent, and the bulge is the least sure.
      fitted.column.bulge += move.z.clamped(to: -1...1) / 2 / modules / Float(moves.count)
      total += max(abs(left), abs(right))
    }
    return total / Float(moves.count)
  }
}
