import BarcodeModel

extension Planner {
  static let matrix: [Rule] = [
    when({ $0.candidate.outline != nil }, .outline),
    when({ $0.candidate.source == .picture }, .evenGrid),
    always(.grid),
    when({ $0.candidate.source == .pattern }, .bentGrid(seed: .zero)),
    when(\.sawGrid, .bentGrid(seed: .zero)),
    when({ $0.knownPose == nil && $0.mayBeRestorable }, .measurePose),
    restored(scale: 1),
    when(\.mayBeGrid, .bentGrid(seed: .zero)),
    when({ $0.candidate.mayBeMaxiCode }, .maxiCode),
    when(\.sawGrid, .bentGrid(seed: Point(-0.2, -0.15))),
    when(\.sawGrid, .bentGrid(seed: Point(0.2, 0.15))),
    restored(scale: 0.85),
    restored(scale: 1.18),
  ]

  /// Above these log odds the restorer is sure enough of a grid to try again.
  private static let sureOdds: Float = 8

  /// A pose is rough, and the network errs differently at each scale, so a few are tried.
  private static func restored(scale: Float) -> Rule {
    { clues in
      let measure = clues.misses.first { $0.pose != nil }
      guard scale == 1 || clues.sawSymbol || measure?.measured ?? 0 > sureOdds else { return nil }
      return (clues.knownPose ?? measure?.pose).map {
        .restored($0.scaled(by: scale))
      }
    }
  }
}

extension Planner.Clues {
  /// In pixels. A smaller box holds only a letter or two.
  private static let leastRestorableSide: Float = 30

  fileprivate var mayBeGrid: Bool { sawGrid || candidate.isCompact || candidate.isConvincing }

  fileprivate var mayBeRestorable: Bool {
    guard candidate.source != .pattern else { return false }
    return sawSymbol || (mayBeGrid && candidate.extent.min() > Self.leastRestorableSide)
  }

  /// What a detector has measured. A lone pattern counts once a grid has shown around it.
  fileprivate var knownPose: GridPose? {
    candidate.outline != nil || (candidate.source == .pattern && sawGrid) ? GridPose(of: candidate) : nil
  }
}
