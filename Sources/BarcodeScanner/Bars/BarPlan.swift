import BarcodeModel

extension Planner {
  static let linear: [Rule] = [
    always(.bars(.plain)),
    when(\.mayBeDataBarRows, .bars(.dataBarRows)),
    when({ $0.sawBars || $0.mayBeSmearedBars }, .bars(.restored)),
    when({ $0.sawClearBars && $0.mayBeCombed }, .bars(.oneField)),
    when(\.sawClearBars, .bars(.byZBar)),
  ]
}

extension Planner.Clues {
  /// Bars in the dark score at least the first, and those whose edges can be seen one by one the second.
  private static let leastBarScore: (noisy: Float, clear: Float) = (0.55, 0.75)
  /// The lowest usual bars, in modules that a smear has inflated.
  private static let leastSmearedHeight: Float = 8

  fileprivate var sawBars: Bool { sawBars(scoring: Self.leastBarScore.noisy) }
  fileprivate var sawClearBars: Bool { sawBars(scoring: Self.leastBarScore.clear) }

  private func sawBars(scoring least: Float) -> Bool {
    sawSymbol || (saw(.noStartPattern) && !candidate.mayBePrint && candidate.score > least)
  }

  /// A smear may leave too few edges for the first look to see bars at all, and wipes out whole stretches of
  /// narrow ones, so the box may be only a part.
  fileprivate var mayBeSmearedBars: Bool {
    guard candidate.source != .picture, !candidate.mayBePrint, candidate.score > Self.leastBarScore.clear
    else { return false }
    return sawBars || (saw(.noBars) && candidate.extent.y > Self.leastSmearedHeight * candidate.module.x)
  }

  /// Interlaced video of a moving label shows upright bars in two places, on alternate rows.
  fileprivate var mayBeCombed: Bool { abs(candidate.box.across.x) > 2 * abs(candidate.box.across.y) }

  fileprivate var mayBeDataBarRows: Bool {
    if saw(.partOfDataBar) || saw(.unconfirmed) { return true }
    return candidate.mayBeStackedDataBar && candidate.score > Self.leastBarScore.noisy
  }
}
