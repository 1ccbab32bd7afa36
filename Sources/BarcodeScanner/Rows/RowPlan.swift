import BarcodeModel

extension Planner {
  static let stacked: [Rule] = [always(.pdf417), always(.bars(.dataBarRows))]

  /// For a candidate of any kind, after its first attempt.
  static let rows: [Rule] = [
    when(\.mayBeRows, .pdf417),
    when(\.mayBeMicroRows, .microPDF417),
  ]
}

extension Planner.Clues {
  /// Sensor noise in a dim corner scores about a half as bars, and the rows of a real symbol 0.8 or more.
  private static let leastRowScore: Float = 0.65
  /// A start or stop pattern has 18 modules, and its box a margin. Rows are wider, and have at least this height.
  private static let guardPattern: Point = Point(30, 8)
  /// The sides of a square seen at a steep slant.
  private static let mostSquareRatio: Float = 1.4
  /// Rows that are taller than they are fine weaken the edges along the bars by at least this share.
  private static let leastRowStreak: Float = 0.25
  /// The narrowest of the PDF417 family, in the detector's modules, which blur inflates.
  private static let leastRowModules: Float = 24

  /// MicroPDF417 has no start pattern, so a few plain bars are no part of one, unless they are the whole picture.
  fileprivate var mayBeMicroRows: Bool {
    mayBeRows && (candidate.kind != .linear || candidate.source == .picture || saw(.unevenBars))
  }

  /// Whether it may be of the PDF417 family. Tall rows pass for bars, and low ones for a grid.
  fileprivate var mayBeRows: Bool {
    if candidate.kind == .stacked { return true }
    if sawSymbol || candidate.isCrowd { return false }
    if candidate.source == .picture { return true }
    let modules = candidate.extent / candidate.module
    guard candidate.kind == .linear else {
      let isLong = candidate.extent.max() > Self.mostSquareRatio * candidate.extent.min()
      return modules.max() > Self.leastRowModules && (isLong || candidate.streak.length > Self.leastRowStreak)
    }
    // A few plain bars may be all that was detected of a blurred symbol.
    let isGuard = saw(.noBars) && modules.x < Self.guardPattern.x
    return candidate.score > Self.leastRowScore
      && (isGuard || (saw(.unevenBars) && all(modules .> Self.guardPattern)))
  }
}
