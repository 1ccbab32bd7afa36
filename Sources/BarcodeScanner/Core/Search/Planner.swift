import BarcodeModel

/// Chooses the next attempt on a candidate from what the earlier ones saw.
enum Planner {
  /// What is known about a candidate.
  struct Clues {
    let candidate: Candidate
    let misses: [Miss]

    func saw(_ reason: Miss.Reason) -> Bool { misses.contains { $0.reason == reason } }

    var sawSymbol: Bool { misses.contains(where: \.showsSymbol) }

    var sawGrid: Bool { sawSymbol || saw(.noFixedPattern) }
    var blur: Point? { misses.lazy.compactMap(\.blur).first }
  }

  /// A row of the table: the attempt that it gives for these clues, or nil if it does not apply.
  private typealias Rule = @Sendable (Clues) -> Attempt?

  /// The first attempt in the table that applies and has not been made. Nil when there is none left.
  static func plan(_ candidate: Candidate, made: [Attempt], misses: [Miss]) -> Attempt? {
    let clues = Clues(candidate: candidate, misses: misses)
    // What was read in full and then turned down would only be turned down again.
    if misses.contains(where: { $0.reason >= .partOfLargerSymbol }), !candidate.mayBeCrowd { return nil }
    for rule in table(for: candidate) {
      if let attempt = rule(clues), !made.contains(attempt), candidate.formats.overlaps(attempt.formats) {
        return attempt
      }
    }
    return nil
  }

  private static func table(for candidate: Candidate) -> [Rule] {
    switch candidate.kind {
    case .linear: linear
    case .stacked: stacked
    case .matrix, .mottled: candidate.isCrowd ? [always(.split)] : matrix
    }
  }

  // In each table the cheapest and likeliest attempts come first.

  private static let linear: [Rule] = [
    always(.bars(BarTreatment())),
    when(\.mayBeDataBarRows, .dataBarRows),
    when(\.looksCrowded, .split),
    when(\.sawBars, .bars(BarTreatment(isRestored: true))),
    when(\.mayBeSmearedBars, .bars(BarTreatment(reach: 0.9, isDesmeared: true))),
    when({ $0.sawClearBars || $0.candidate.isPlainBars }, .bars(BarTreatment(reach: 0.9))),
    when({ $0.sawClearBars && $0.candidate.isSkewed }, .bars(BarTreatment(isSquare: true))),
    when(\.sawClearBars, .bars(BarTreatment(reach: 0.5, asksZBar: true))),
    when({ $0.mayBeRowsOfBars || $0.mayBeGuardPattern }, .pdf417(Treatment())),
    when(\.mayBeRowsOfBars, .microPDF417(Treatment())),
    when(\.sawRows, .pdf417(Treatment(isEvened: true))),
  ]

  private static let stacked: [Rule] = [
    always(.pdf417(Treatment())),
    always(.dataBarRows),
    when(\.looksCrowded, .split),
    always(.microPDF417(Treatment())),
    always(.pdf417(Treatment(isEvened: true))),
    when(\.sawSymbol, .microPDF417(Treatment(isEvened: true))),
  ]

  private static let matrix: [Rule] =
    [
      when({ $0.candidate.outline != nil }, .outline),
      when({ $0.candidate.source == .picture }, .evenGrid),
      { .grid($0.candidate.source == .texture ? .firstLook : Treatment()) },
      when({ $0.candidate.source == .pattern }, .outwards),
      when(\.looksCrowded, .split),
      when({ $0.sawGrid && $0.mayBeNoisy }, .grid(Treatment(isDenoised: true, isEvened: true))),
      when(\.mayBeLowRows, .pdf417(Treatment())),
      when(\.mayBeRowsOfModules, .dataBarRows),
      when({ $0.candidate.isUnbalanced }, .grid(Treatment(isRebalanced: true))),
      when(\.mayBeLowRows, .microPDF417(Treatment())),
      when({ $0.sawRows && $0.isShapedLikeRows }, .pdf417(Treatment(isEvened: true))),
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

  private static func always(_ attempt: Attempt) -> Rule { { _ in attempt } }

  private static func when(_ applies: @escaping @Sendable (Clues) -> Bool, _ attempt: Attempt) -> Rule {
    { applies($0) ? attempt : nil }
  }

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
  /// Print is crowded too, and scores less than this.
  private static let crowdScore: Float = 0.45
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

  /// Bars in the dark score at least the first, and those whose edges can be seen one by one the second.
  private static let leastBarScore: (noisy: Float, clear: Float) = (0.55, 0.75)
  /// The narrowest of the PDF417 family, in the detector's modules, which blur inflates.
  private static let leastRowModules: Float = 24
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

  /// A picture that is all symbol is a generated file, unless a symbol has really been seen in it.
  fileprivate var mayBeNoisy: Bool { candidate.source != .picture || sawSymbol }

  fileprivate var mayBeDataBarRows: Bool {
    if saw(.partOfDataBar) || saw(.unconfirmed) { return true }
    return candidate.mayBeStackedDataBar && candidate.score > Self.leastBarScore.noisy
  }

  fileprivate var looksCrowded: Bool {
    candidate.mayBeCrowd && (candidate.isCrowd || sawGrid || candidate.score > Self.crowdScore)
  }

  /// Whether what was taken for bars may be a stacked symbol with tall rows.
  fileprivate var mayBeRowsOfBars: Bool {
    if candidate.source == .picture { return !sawSymbol }
    let modules = candidate.extent / candidate.module.x
    return saw(.unevenBars) && candidate.score > Self.leastRowScore && modules.y > Self.leastPDF417Height
      && modules.x > Self.leastPDF417Modules
  }

  /// Whether a few plain bars may be all that was detected of a blurred PDF417.
  fileprivate var mayBeGuardPattern: Bool {
    saw(.noBars) && candidate.score > Self.leastRowScore
      && candidate.extent.x < Self.widestGuardPattern * candidate.module.x
  }

  /// Whether a PDF417 may have been found and not read.
  fileprivate var sawRows: Bool { saw(.noRowIndicators) || saw(.errorCorrection) }

  /// Whether what was taken for a matrix may be one of the PDF417 family, which can have any shape.
  fileprivate var mayBeLowRows: Bool { !sawSymbol && isShapedLikeRows }

  fileprivate var isShapedLikeRows: Bool {
    guard (candidate.extent / candidate.module).max() > Self.leastRowModules else { return false }
    let isLong = candidate.extent.max() > Self.mostSquareRatio * candidate.extent.min()
    return isLong || candidate.source == .picture || candidate.streak.length > Self.leastRowStreak
  }

  /// Whether what was taken for a matrix may be a stacked symbol with low rows.
  fileprivate var mayBeRowsOfModules: Bool {
    !sawSymbol && candidate.isOblong && candidate.streak.length > Self.leastRowStreak
      && candidate.score > Self.crowdScore
  }
}

extension Attempt {
  /// The formats that it can lead to.
  fileprivate var formats: FormatSet {
    switch self {
    case .bars: .linear
    case .dataBarRows: .dataBars
    case .grid, .outline, .evenGrid: .matrix
    case .pdf417: FormatSet(only: .pdf417)
    case .microPDF417: FormatSet(only: .microPDF417)
    case .library(let formats, _): formats
    case .outwards: FormatSet(of: [.aztec, .microQR, .rMQR])
    case .maxiCode: FormatSet(only: .maxiCode)
    case .measureBlur, .deblur: [.matrix, .pdf417Family]
    case .split: FormatSet(rawValue: .max)
    }
  }
}
