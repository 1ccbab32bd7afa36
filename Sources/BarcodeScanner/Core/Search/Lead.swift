import BarcodeModel

/// A candidate, with the attempts that have been made on it and why they failed.
struct Lead {
  /// What each sign of a symbol adds to the candidate's score, which is from 0 to 1.
  private static let bonus: (symbol: Float, texture: Float) = (1.2, 0.8)
  /// Every failed attempt makes the next one less likely to pay.
  private static let decayPerAttempt: Float = 0.4
  /// What a frame of waiting adds, so that no lead waits for long behind better ones.
  private static let gainPerFrame: Float = 0.05
  /// Print seldom scores more than this.
  private static let clearScore: (bars: Float, area: Float) = (0.9, 0.45)
  /// The shortest usual linear symbols have about this many edges left when blur has merged some.
  private static let fewestEdges: Float = 24

  var candidate: Candidate
  /// What read this symbol in an earlier frame. It is tried before anything else.
  var opening: Attempt?
  /// The value that was read here in an earlier frame.
  var expected: Barcode?
  private(set) var made: [Attempt] = []
  var misses: [Miss] = []
  /// Frames for which its next attempt has been put off.
  var framesWaited: Int = 0

  init(_ candidate: Candidate) { self.candidate = candidate }

  var nextAttempt: Attempt? {
    if made.isEmpty, let opening { return opening }
    return Planner.plan(candidate, made: made, misses: misses)
  }

  var showsSymbol: Bool { misses.contains(where: \.showsSymbol) }

  /// Whether it very likely is a symbol that was asked for. Noise passes for a part of a DataBar.
  var isLikelySymbol: Bool {
    let hasManyBars = misses.contains { $0.reason == .noStartPattern && $0.measured ?? 0 >= Self.fewestEdges }
    return misses.evidence != .unwanted
      && (misses.evidence >= .symbol || (hasManyBars && candidate.isPlainBars))
  }

  /// Whether anything that was seen speaks for a symbol.
  var isPromising: Bool { misses.evidence >= .texture }

  /// Whether it has been tried, and neither its texture nor the attempts make a symbol likely.
  var isLongShot: Bool {
    guard !made.isEmpty, !showsSymbol, candidate.source == .texture else { return false }
    let clearScore = candidate.kind == .linear ? Self.clearScore.bars : Self.clearScore.area
    return !isPromising || candidate.score < clearScore
  }

  /// Higher is likelier to be a symbol.
  var promise: Float {
    if showsSymbol { return candidate.score + Self.bonus.symbol }
    return candidate.score + (isPromising ? Self.bonus.texture : 0)
  }

  /// Higher goes first.
  var priority: Float {
    promise / (1 + Self.decayPerAttempt * Float(made.count)) + Self.gainPerFrame * Float(framesWaited)
  }

  mutating func record(_ attempt: Attempt, miss: Miss?) {
    made.append(attempt)
    if let miss { misses.append(miss) }
    framesWaited = 0
  }
}
