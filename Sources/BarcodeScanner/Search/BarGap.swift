import BarcodeModel

/// What lies between two stretches of bars that line up.
enum BarGap {
  /// The bars fade away, or pass under something that is not their paper.
  case obscured
  /// They end in paper, and there is nothing else.
  case blank
  /// They end in paper, and there are digits, lines or the edges of labels.
  case printed

  /// Rows are compared at this many points, and lie this share of the length apart: a module of an EAN-13.
  private static let samples: Int = 128
  private static let rowStep: Float = 0.01
  /// A row reaches into the quiet zones, which show the paper's shade.
  private static let rowLength: Float = 1.08
  /// A row shows the bars at full strength above this share of their contrast, and no bars below that.
  private static let strength: (full: Float, none: Float) = (0.7, 0.25)
  /// Printed bars end within this many rows, also when they are out of focus.
  private static let longestFade: Int = 5
  /// Paper differs from the symbol's own by no more than this share of the contrast, and ink by more than that.
  private static let paperTolerance: (darker: Float, lighter: Float) = (0.2, 0.08)
  private static let leastInk: Float = 0.4

  init(between one: Quad, and other: Quad, in pyramid: Pyramid) {
    let rows = Self.rows(from: one, to: other, in: pyramid)
    guard let first = Self.sharpEnd(of: rows), let fromLast = Self.sharpEnd(of: rows.reversed()) else {
      self = .obscured
      return
    }
    let levels = Self.sortedLevels(of: rows[0])
    let paper = Self.quantile(0.97, of: levels)
    let contrast = paper - Self.quantile(0.03, of: levels)
    let paperLevels =
      (paper - Self.paperTolerance.darker * contrast)...(paper + Self.paperTolerance.lighter * contrast)
    let gap = rows.dropFirst(first).dropLast(fromLast).map(Self.sortedLevels)
    // Most of a row is paper also where digits are printed in it.
    if !gap.contains(where: { paperLevels.contains(Self.quantile(0.5, of: $0)) }) {
      self = .obscured
    } else {
      // The rows at the ends may hold the last of slanted bars.
      let hasInk = gap.dropFirst().dropLast().contains {
        Self.quantile(0.02, of: $0) < paper - Self.leastInk * contrast
      }
      self = hasInk ? .printed : .blank
    }
  }

  /// From the middle of one outline to the middle of the other.
  private static func rows(from one: Quad, to other: Quad, in pyramid: Pyramid) -> [Miniature] {
    let length = max(one.across.length, 1)
    let count = max(Int((other.centre - one.centre).length / (rowStep * length)), 1)
    let probe = pyramid.probe(forStep: length / Float(samples))
    return (0...count).map { row in
      let share = Float(row) / Float(count)
      let centre = one.centre + (other.centre - one.centre) * share
      let across = (one.across + (other.across - one.across) * share) * rowLength
      return Miniature(width: samples, height: 1) { x, _ in
        probe[centre + across * ((Float(x) + 0.5) / Float(samples) - 0.5)]
      }
    }
  }

  /// The first row without the first row's bars, if they end sharply.
  private static func sharpEnd(of rows: [Miniature]) -> Int? {
    let comparisons = rows.map { rows[0].compared(with: $0) }
    guard let end = comparisons.firstIndex(where: { $0.gain * $0.correlation < strength.none }) else {
      return nil
    }
    let lastFull = comparisons[..<end].lastIndex { $0.gain > strength.full } ?? 0
    return end - lastFull <= longestFade ? end : nil
  }

  private static func sortedLevels(of row: Miniature) -> [Float] { (0..<samples).map { row[$0, 0] }.sorted() }

  private static func quantile(_ share: Float, of sorted: [Float]) -> Float {
    sorted[Int(share * Float(sorted.count - 1))]
  }
}
