import BarcodeModel

/// What lies between two stretches of bars that line up.
enum BarGap {
  /// There is no paper: the bars go on, or pass under something else.
  case obscured
  /// They fade into it, as under glare that is as white as the paper.
  case fading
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
    let levels = Self.sortedLevels(of: rows[0])
    let paper = Self.quantile(0.97, of: levels)
    let contrast = paper - Self.quantile(0.03, of: levels)
    let paperLevels =
      (paper - Self.paperTolerance.darker * contrast)...(paper + Self.paperTolerance.lighter * contrast)
    let sorted = rows.map(Self.sortedLevels)
    // Two thirds of a row are paper also where digits are printed in it, but not where bars are.
    guard
      sorted.contains(where: { row in
        [0.33, 0.67].allSatisfy { paperLevels.contains(Self.quantile($0, of: row)) }
      })
    else {
      self = .obscured
      return
    }
    guard let first = Self.sharpEnd(of: rows), let fromLast = Self.sharpEnd(of: rows.reversed()) else {
      self = .fading
      return
    }
    // The gap's own first and last rows may hold the last of slanted bars.
    let gap = sorted.dropFirst(first + 1).dropLast(fromLast + 1)
    self = gap.contains { Self.quantile(0.02, of: $0) < paper - Self.leastInk * contrast } ? .printed : .blank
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
