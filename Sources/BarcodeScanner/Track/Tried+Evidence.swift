/// What one frame's failed attempts on a candidate say about it.
extension Agenda.Tried {
  /// The shortest usual linear symbols have about this many edges left when blur has merged some.
  private static let fewestEdges: Float = 24
  /// What a sure and a fair sign of a symbol add to a candidate's score.
  private static let bonus: (sure: Float, fair: Float) = (1, 0.3)

  /// Whether it very likely is a symbol that was asked for. Noise passes for a part of a DataBar.
  var isLikelySymbol: Bool {
    guard misses.evidence != .unwanted else { return false }
    return misses.contains { miss in
      let isBars = miss.reason == .noStartPattern && miss.measured ?? 0 >= Self.fewestEdges
      return miss.evidence >= .symbol || (isBars && candidate.isPlainBars)
    }
  }

  /// Whether anything at all speaks for a symbol.
  var isPromising: Bool { misses.evidence >= .faint }

  /// Higher is likelier.
  var promise: Float {
    if isLikelySymbol { return candidate.score + Self.bonus.sure }
    if isPromising { return candidate.score + Self.bonus.fair }
    return candidate.score
  }
}
