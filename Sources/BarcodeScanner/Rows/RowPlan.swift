import BarcodeModel

extension Planner {
  static let stacked: [Rule] = [
    always(.pdf417(Treatment())),
    always(.dataBarRows),
    when(\.looksCrowded, .split),
    always(.microPDF417(Treatment())),
    always(.pdf417(Treatment(isEvened: true))),
    when(\.sawSymbol, .microPDF417(Treatment(isEvened: true))),
  ]
}

extension Planner.Clues {
  /// Sensor noise in a dim corner scores about a half as bars, and the rows of a real symbol 0.8 or more.
  private static let leastRowScore: Float = 0.65
  /// The narrowest MicroPDF417 has 38 modules.
  private static let leastPDF417Modules: Float = 32
  /// Four rows of two modules.
  private static let leastPDF417Height: Float = 8
  /// A start or stop pattern has 18 modules, and its box a margin.
  private static let widestGuardPattern: Float = 30
  /// The sides of a square seen at a steep slant.
  private static let mostSquareRatio: Float = 1.4
  /// Rows that are taller than they are fine weaken the edges along the bars by at least this share.
  private static let leastRowStreak: Float = 0.25

  /// The narrowest of the PDF417 family, in the detector's modules, which blur inflates.
  private static let leastRowModules: Float = 24
  /// Whether what was taken for bars may be a stacked symbol with tall rows.
  var mayBeRowsOfBars: Bool {
    if candidate.source == .picture { return !sawSymbol }
    let modules = candidate.extent / candidate.module.x
    return saw(.unevenBars) && candidate.score > Self.leastRowScore && modules.y > Self.leastPDF417Height
      && modules.x > Self.leastPDF417Modules
  }

  /// Whether a few plain bars may be all that was detected of a blurred PDF417.
  var mayBeGuardPattern: Bool {
    saw(.noBars) && candidate.score > Self.leastRowScore
      && candidate.extent.x < Self.widestGuardPattern * candidate.module.x
  }

  /// Whether a PDF417 may have been found and not read.
  var sawRows: Bool { saw(.noRowIndicators) || saw(.errorCorrection) }

  /// Whether what was taken for a matrix may be one of the PDF417 family, which can have any shape.
  var mayBeLowRows: Bool { !sawSymbol && isShapedLikeRows }

  var isShapedLikeRows: Bool {
    guard (candidate.extent / candidate.module).max() > Self.leastRowModules else { return false }
    let isLong = candidate.extent.max() > Self.mostSquareRatio * candidate.extent.min()
    return isLong || candidate.source == .picture || candidate.streak.length > Self.leastRowStreak
  }

  /// Whether what was taken for a matrix may be a stacked symbol with low rows.
  var mayBeRowsOfModules: Bool {
    !sawSymbol && candidate.isOblong && candidate.streak.length > Self.leastRowStreak
      && candidate.score > Self.crowdScore
  }
}
