import BarcodeModel

/// A column that has been fitted to the picture, and what its lines say.
struct FittedColumn {
  /// Some pattern fits any line this well.
  static let chanceMisfit: Float = 0.2

  var column: Column
  var matches: [PatternMatcher.Match]
  var optics: Optics

  var misfit: Float { Self.typical(matches.map(\.misfit)) }

  /// Unlike ``misfit``, it shows a few lines that have gone astray.
  var meanMisfit: Float {
    matches.reduce(0) { $0 + min($1.misfit, Self.chanceMisfit) } / Float(matches.count)
  }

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
  /// A row that fits worse than this lies in uneven light, if evening its light leaves only this share.
  private static let shaded: (misfit: Float, share: Float) = (0.08, 0.5)
  /// The lines that stand for a column when many optics are tried, and many places.
  private static let trialLines: Int = 6
  private static let searchedLines: Int = 8
  /// In search steps.
  private static let bulges: [Float] = [-1, 0, 1]
  /// The misfit that it costs to shear a column by a module for each module of its height.
  private static let bendingCost: Float = 0.08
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
      var profiles =
        isByRows
        ? sampler.profiles(ofRows: fitted.column, optics: before) : sampler.profiles(ofLines: fitted.column)
      fitted.matches = profiles.indices.map { match(profiles[$0], choices($0), optics: before) }
      for line in profiles.indices where isByRows && fitted.matches[line].misfit > Self.shaded.misfit {
        let evened = profiles[line].evened
        let rival = match(evened, choices(line), optics: before)
        guard rival.misfit < Self.shaded.share * fitted.matches[line].misfit else { continue }
        profiles[line] = evened
        fitted.matches[line] = rival
      }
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

  /// The column with its lines moved to where they read best: its `free` side by each of these shares of its
  /// length, and both sides by up to `drift` modules.
  func searched(
    _ column: Column, free: Side, growths: ClosedRange<Float>, drift: Float = 0, optics: Optics,
    choices: Choices
  ) -> Column {
    let step = Self.searchStep / Float(column.modules)
    let slides = Int(drift / Self.searchStep)
    let moves = stride(from: growths.lowerBound, through: growths.upperBound, by: step).flatMap { growth in
      // Modules that widen steadily leave the middle nearer the narrow end.
      let bulge = -free.sign * growth / (4 * (2 + growth))
      let stretch = free == .right ? Displacement(0, growth, bulge) : Displacement(-growth, 0, bulge)
      return Self.bulges.map { stretch + Displacement(0, 0, $0 * step) }
    }
    let slid = (-slides...slides).map { Displacement(1, 1, 0) * Float($0) * step }
    let start = slides > 0 ? moved(column, byBestOf: slid, optics: optics, choices: choices) : column
    return moved(start, byBestOf: moves, optics: optics, choices: choices)
  }

  /// Chooses a move for each of a few lines, so that they read well and neighbours
  /// move alike. The lines between them move in between.
  private func moved(_ column: Column, byBestOf moves: [Displacement], optics: Optics, choices: Choices)
    -> Column
  {
    let last = column.spans.count - 1
    let count = min(last + 1, Self.searchedLines)
    let lines = (0..<count).map { $0 * last / (count - 1) }
    let distance = max(column.pitch * Float(last) / Float(count - 1) / column.module, 1)
    let stiffness = Self.bendingCost * Float(column.modules * column.modules) / distance
    let chosen = cheapestPath(through: moves, count: count) { knot, move in
      let profile = sampler.profile(
        along: [(column.spans[lines[knot]].displaced(by: move), 1)], modules: column.modules)
      return min(match(profile, choices(lines[knot]), optics: optics).misfit, FittedColumn.chanceMisfit)
    } bend: {
      stiffness * (($1 - $0) * ($1 - $0)).sum()
    }
    var moved = column
    for knot in 0..<count - 1 {
      for line in lines[knot]...lines[knot + 1] {
        let share = Float(line - lines[knot]) / Float(lines[knot + 1] - lines[knot])
        moved.spans[line] = column.spans[line].displaced(
          by: chosen[knot] + (chosen[knot + 1] - chosen[knot]) * share)
      }
    }
    return moved
  }

  /// Moves the column onto the patterns that were read, and returns the mean move in modules.
  private func displace(_ fitted: inout FittedColumn, profiles: [InkProfile], table: PatternTable) -> Float {
    let matcher = matchers[fitted.optics]
    let usual = fitted.misfit + 1e-3
    let moves = zip(profiles, fitted.matches).map { profile, match in
      SIMD4(profile.displacement(from: matcher.drawing(of: match.index, in: table)), 0)
    }
    let weights = fitted.matches.map { match -> Float in
      let excess = match.misfit / (2 * usual)
      return match.misfit < Self.hopelessMisfit ? 1 / (1 + excess * excess) : 0
    }
    let modules = Float(fitted.column.modules)
    var total: Float = 0
    for (line, move) in moves.smoothed(weights: weights, reach: fitted.column.smoothingLines).enumerated() {
      // The three parts of a move are not quite independent, and the bulge is the least sure.
      let step = Displacement(move.x, move.y, move.z / 2).clamped(lowerBound: -.one, upperBound: .one)
      fitted.column.spans[line] = fitted.column.spans[line].displaced(by: step / modules)
      total += max(abs(step.x), abs(step.y))
    }
    return total / Float(moves.count)
  }
}
