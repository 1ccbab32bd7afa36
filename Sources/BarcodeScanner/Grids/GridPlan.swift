import BarcodeModel

extension Planner {
  static let matrix: [Rule] =
    [
      when({ $0.candidate.outline != nil }, .outline),
      when({ $0.candidate.source == .picture }, .evenGrid),
      { .grid($0.candidate.source == .texture ? .firstLook : Treatment()) },
      when({ $0.candidate.source == .pattern }, .outwards),
      when({ $0.sawGrid && $0.mayBeNoisy }, .grid(Treatment(isDenoised: true, isEvened: true))),
      when({ $0.candidate.isUnbalanced }, .grid(Treatment(isRebalanced: true))),
      when({ $0.candidate.isFineAndSquare }, .grid(Treatment(pitch: 5, sharpening: 4))),
      when(
        { !$0.sawGrid && $0.mayBeNoisy && $0.candidate.isConvincing && !$0.candidate.isFineAndSquare },
        .grid(Treatment(pitch: 5, sharpening: 3, isDenoised: true, isEvened: true))),
      when(
        { $0.sawGrid || $0.candidate.source == .outline },
        .library(.libraryMatrix, Treatment(sharpening: 0.75))),
      when(\.sawSymbol, .grid(Treatment(isEvened: true, flipsPolarity: true))),
      when({ $0.candidate.isCompact }, .measureBlur),
      when({ $0.candidate.mayBeMaxiCode }, .maxiCode),
    ] + [0.95, 0.8, 1.1].map(deblur)

  /// Blur this much wider in one direction than in the other comes from motion.
  private static let motionRatio: Float = 1.45

  private static func deblur(share: Float) -> Rule {
    { clues in
      guard let width = clues.blur else { return nil }
      let isMotion = width.x > motionRatio * width.y && width.x > BlurGauge.ordinaryBlur
      // Undoing more defocus than was measured only adds rings.
      guard isMotion || share < 1 else { return nil }
      return .deblur(BlurGuess(kind: isMotion ? .motion : .defocus, width: width, share: share))
    }
  }
}

extension Planner.Clues {
  /// A picture that is all symbol is a generated file, unless a symbol has really been seen in it.
  fileprivate var mayBeNoisy: Bool { candidate.source != .picture || sawSymbol }
}
