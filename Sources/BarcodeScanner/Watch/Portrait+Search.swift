import BarcodeModel

/// Finds a symbol that does not read by how it looked.
extension Portrait {
  /// How far from its expected place a symbol is looked for: a quarter of its length, in the close-up's samples.
  private static let reach: Int = 16
  /// And one that a hand may have snatched away: one and a half times its length.
  private static let farReach: Int = 96
  /// The coarse search is this many samples off, at most.
  private static let fineReach: Int = 2
  /// The whole close-up, suitably blurred, correlates this well with the symbol out of focus or in dim light.
  private static let leastWholeCorrelation: Float = 0.88
  /// A block that is still to be seen correlates this well, at about the same contrast.
  private static let leastBlockCorrelation: Float = 0.85
  private static let blockGains: ClosedRange<Float> = 0.55...1.8
  /// A block with less of the close-up's variance than this shows nothing to know it by.
  private static let leastBlockVariance: Float = 0.1
  /// The share of the blocks that must be seen. Those above each other show the same bars, so bars need more.
  private static let leastShare: (grid: Float, bars: Float) = (0.12, 0.25)

  /// Where the symbol is, if it is near `expected`: whole but blurred or dim, or sharp but partly hidden.
  func find(near expected: Quad, in pyramid: Pyramid) -> Quad? {
    let extra = Self.reach + Self.fineReach
    let now = closeUp(at: expected, extra: extra, in: pyramid)
    let unmoved = SIMD2(repeating: extra)
    func corners(at offset: SIMD2<Int>) -> Quad { Self.shifted(expected, bySamples: offset &- unmoved) }

    let coarse = (before: closeUp.halved.softened(), now: now.halved.softened())
    let coarseOffset = coarse.before.bestOffset(in: coarse.now, around: unmoved / 2, reach: Self.reach / 2)
    let fine = (before: closeUp.softened(), now: now.softened())
    // What hides a part of the symbol can mislead the coarse search.
    if let offset = offsetOfRemains(of: fine.before, in: fine.now, near: [unmoved, coarseOffset &* 2]) {
      return corners(at: offset)
    }
    return Self.isWhole(coarse.before, in: coarse.now, at: coarseOffset)
      ? corners(at: coarseOffset &* 2) : nil
  }

  /// The place that is most like the symbol, far around where it was. It need not be the symbol.
  func likeliestPlace(around last: Quad, in pyramid: Pyramid) -> Quad {
    let now = closeUp(at: last, extra: Self.farReach, in: pyramid).halved.halved
    let reach = Self.farReach / 4
    let offset = closeUp.halved.halved.bestOffset(in: now, around: SIMD2(repeating: reach), reach: reach)
    return Self.shifted(last, bySamples: (offset &- reach) &* 4)
  }

  private static func shifted(_ corners: Quad, bySamples samples: SIMD2<Int>) -> Quad {
    let shift = Point(samples) * sampleStep(of: corners)
    let across = corners.across.unit
    return corners.shifted(by: across * shift.x + across.perpendicular * shift.y)
  }

  private static func isWhole(_ before: Miniature, in now: Miniature, at offset: SIMD2<Int>) -> Bool {
    let blurs = [
      before, before.softened(), before.softened(across: 2, down: 0), before.softened(across: 0, down: 2),
      before.softened().softened(across: 2, down: 2),
    ]
    return blurs.contains { blurred in
      let comparison = blurred.compared(with: now, at: offset)
      // Contrast falls with the light, and faster than the mean does, since a camera's black is not zero.
      let dimming = min(comparison.means.y / max(comparison.means.x, 1), 1)
      let hasContrast = comparison.gain > dimming * dimming / 2 || comparison.means.y < blind.dark
      return comparison.correlation > leastWholeCorrelation && hasContrast
    }
  }

  private func offsetOfRemains(of before: Miniature, in now: Miniature, near guesses: [SIMD2<Int>]) -> SIMD2<
    Int
  >? {
    let leastVariance = Self.leastBlockVariance * before.variance
    // They take in a little of the quiet zone, and nothing of what lies behind the label.
    let blocks = before.blocks(spacing: Miniature.Block.side / 2, margin: Self.margin - 2)
    let steps = -Self.fineReach...Self.fineReach
    var best: (offset: SIMD2<Int>, count: Int, score: Float) = (.zero, 0, 0)
    for guess in guesses {
      for offset in steps.flatMap({ y in steps.map { x in guess &+ SIMD2(x, y) } }) {
        let seen = blocks.lazy.map { before.compared(with: now, at: offset, block: $0) }.filter {
          $0.correlation > Self.leastBlockCorrelation && $0.variances.x > leastVariance
            && Self.blockGains.contains($0.gain)
        }
        let correlations = Array(seen.map(\.correlation))
        // Along bars all offsets fit alike, and the symbol must not creep.
        let stepPenalty: Float = 0.01
        let score = correlations.reduce(0, +) * (1 - stepPenalty * Point(offset &- guesses[0]).length)
        if score > best.score { best = (offset, correlations.count, score) }
      }
    }
    let least = isLinear ? Self.leastShare.bars : Self.leastShare.grid
    return Float(best.count) >= least * Float(blocks.count) ? best.offset : nil
  }
}
