import BarcodeModel
import Symbologies

/// Goes across a stacked symbol, finding each column from the one before. So it follows any smooth warp.
struct ColumnWalk {
  /// A column that fits this many times worse than those before it, and by this much more, is searched for.
  private static let suspect: (ratio: Float, excess: Float) = (1.5, 0.006)
  /// One that still fits this much worse is taken to be wiped out, and its place is guessed.
  private static let lost: (ratio: Float, excess: Float) = (3, 0.04)
  /// In modules, how far a guessed column may be out.
  private static let drift: Float = 2.5
  private static let growths: ClosedRange<Float> = 0.75...1.3
  /// How far from the expected width the search goes.
  private static let stretches: ClosedRange<Float> = -0.2...0.24
  /// The share of a turn that is expected to recur. The rest is taken for noise.
  private static let steadiness: Float = 0.6

  let fitter: ColumnFitter
  let direction: Side
  private(set) var last: FittedColumn
  /// The columns in a row that were not found.
  private(set) var lostColumns: Int = 0
  /// How much wider the last column's modules were than those before it.
  private var growth: Float
  /// The angle by which the rows turned there.
  private var turn: Float = 0
  private var usualMisfit: Float

  init(from first: FittedColumn, towards direction: Side, growth: Float = 1, fitter: ColumnFitter) {
    self.growth = growth.clamped(to: Self.growths)
    self.fitter = fitter
    self.direction = direction
    last = first
    usualMisfit = first.misfit
  }

  /// Fits and reads the next column.
  mutating func step(choices: ColumnFitter.Choices) -> FittedColumn {
    let aligner = RowAligner(sampler: fitter.sampler)
    let near = direction.opposite
    let guess = next(modules: choices(0).table.modules)
    let expected = aligner.centred(guess, trusting: near)
    var best = fitter.fit(expected, optics: last.optics, isByRows: true, choices: choices)
    if isWorse(best, by: Self.suspect) {
      // The edge of a shadow or of glare may have been taken for that of a row.
      let straight = last.column.neighbour(on: direction, modules: guess.modules)
      let uncentred = fitter.fit(straight, optics: last.optics, isByRows: true, choices: choices)
      if uncentred.misfit < best.misfit { best = uncentred }
    }
    if isWorse(best, by: Self.suspect) {
      var column = aligner.centred(expected, trusting: near)
      if lostColumns > 0 {
        column = fitter.slid(column, reach: Self.drift, optics: last.optics, choices: choices)
      }
      column = fitter.stretched(column, from: near, by: Self.stretches, optics: last.optics, choices: choices)
      let searched = fitter.fit(column, optics: last.optics, isByRows: true, choices: choices)
      if searched.misfit < best.misfit { best = searched }
    }
    if isWorse(best, by: Self.lost) {
      lostColumns += 1
      last.column = expected
      growth = 1
      turn = 0
    } else {
      lostColumns = 0
      growth = (best.column.module / last.column.module).clamped(to: Self.growths)
      let turns = zip(last.column.spans, best.column.spans).map { $0.across.unit.cross($1.across.unit) }
      turn = turns.reduce(0, +) / Float(turns.count)
      usualMisfit = (usualMisfit + best.misfit) / 2
      last = best
    }
    return best
  }

  /// Where the next column lies if the rows go on as they have.
  private func next(modules: Int) -> Column {
    var column = last.column.neighbour(on: direction, modules: modules, growth: growth)
    for row in column.spans.indices {
      let swing = column.spans[row].across.perpendicular * turn * Self.steadiness
      if direction == .right { column.spans[row].right += swing } else { column.spans[row].left -= swing }
    }
    return column
  }

  private func isWorse(_ column: FittedColumn, by limit: (ratio: Float, excess: Float)) -> Bool {
    column.misfit > limit.ratio * usualMisfit + limit.excess
  }
}

/// The codewords of a symbol's data columns, row by row.
struct CodewordSheet {
  private let columns: Int
  private(set) var codewords: [PDF417.Codeword]

  init(rows: Int, columns: Int) {
    self.columns = columns
    codewords = [PDF417.Codeword](repeating: PDF417.Codeword(value: 0, confidence: 0), count: rows * columns)
  }

  /// Keeps the surer of what it has and what was read.
  mutating func enter(_ matches: [PatternMatcher.Match], inColumn column: Int) {
    for (row, match) in matches.enumerated()
    where match.confidence > codewords[row * columns + column].confidence {
      let value = match.index % PatternTable.clusterSize
      codewords[row * columns + column] = PDF417.Codeword(value: value, confidence: match.confidence)
    }
  }
}

extension Quad {
  /// The outline of a symbol from its outermost columns, which have a line in the middle of each row.
  init(leftmost: Column, rightmost: Column) {
    let bottom = Float(leftmost.spans.count) - 0.5
    self.init(leftmost[-0.5].left, rightmost[-0.5].right, rightmost[bottom].right, leftmost[bottom].left)
  }
}
