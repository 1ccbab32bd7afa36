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
  /// How far from the expected width a search goes. A second one starts from where the first ended.
  private static let stretches: ClosedRange<Float> = -0.22...0.22
  private static let mostSearches: Int = 2

  let fitter: ColumnFitter
  let direction: Side
  private(set) var last: FittedColumn
  /// The columns in a row that were not found.
  private(set) var lostColumns: Int = 0
  private var usualMisfit: Float

  init(from first: FittedColumn, towards direction: Side, fitter: ColumnFitter) {
    self.fitter = fitter
    self.direction = direction
    last = first
    usualMisfit = first.misfit
  }

  /// Fits and reads the next column.
  mutating func step(choices: ColumnFitter.Choices) -> FittedColumn {
    let aligner = RowAligner(sampler: fitter.sampler)
    let straight = last.column.neighbour(on: direction, modules: choices(0).table.modules)
    let expected = aligner.centred(straight, trusting: direction.opposite)
    var best = fitter.fit(expected, optics: last.optics, isByRows: true, choices: choices)
    for round in 0..<Self.mostSearches where best.meanMisfit > misfit(at: Self.suspect) {
      let start = aligner.centred(round == 0 ? expected : best.column, trusting: direction.opposite)
      let moved = fitter.searched(
        start, free: direction, growths: Self.stretches, drift: lostColumns > 0 ? Self.drift : 0,
        optics: last.optics, choices: choices)
      let searched = fitter.fit(moved, optics: last.optics, isByRows: true, choices: choices)
      if searched.meanMisfit < best.meanMisfit { best = searched }
    }
    if best.misfit > misfit(at: Self.lost) {
      lostColumns += 1
      last.column = expected
    } else {
      lostColumns = 0
      usualMisfit = (usualMisfit + best.misfit) / 2
      last = best
    }
    return best
  }

  private func misfit(at limit: (ratio: Float, excess: Float)) -> Float {
    limit.ratio * usualMisfit + limit.excess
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
