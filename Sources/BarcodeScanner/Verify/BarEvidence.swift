/// What was measured about a redrawn linear symbol, and what it takes to be believed.
struct BarEvidence {
  /// How badly the glyphs match their redrawing, as shares of the drawing's own variation.
  struct Fit {
    let worst: Float
    let secondWorst: Float
    let median: Float
    let glyphs: Int

    init(_ misfits: [Float]) {
      let sorted = misfits.sorted(by: >)
      worst = sorted[0]
      secondWorst = sorted[1]
      median = sorted[sorted.count / 2]
      glyphs = sorted.count
    }
  }

  let safeguards: Safeguards
  let fit: Fit
  /// The log odds of each character against its nearest rival.
  let odds: [Float]
  /// Whether one other character alone would make another valid value, in spite of the check.
  var isCheckBlind: Bool = false
  /// Whether the edges of the untreated profile spelled the very same, which is a second, independent reading.
  let edgesAgree: Bool
  /// In pixels.
  let module: Float
  /// Whether the blur that fits best is one that a camera can make.
  let isBlurPlausible: Bool
  /// Whether it fitted only under a light and a gain that change from glyph to glyph.
  var needsPatchyLight: Bool = false
  /// These two cost many more lines, so they are looked at only on demand.
  let surroundings: () -> Surroundings
  let secondOpinion: (_ isDoubtful: Bool) -> SecondOpinion
}

extension BarEvidence {
  /// A glyph stands out above this misfit and this ratio to the median, and the value then needs these odds.
  /// So does one that is seen only through an implausible blur.
  private static let outlier: (misfit: Float, ratio: Float, leastOdds: Float) = (0.2, 2.5, 250)
  /// Some stretch of any long row of stripes fits some value fairly well. So a value that no edges spelled, and
  /// that has less than these odds, needs so many blank modules at both ends.
  private static let weakRead: (odds: Float, quietZone: Float) = (110, 5)
  /// So few glyphs, start and stop included, turn up by chance in other bars, such as an add-on's. Without a
  /// check, they must be spelled by plain edges, and have a weak read's margins and more than its odds.
  private static let shortGlyphs: Int = 5
  /// Below one pixel a module no edge is left to see, and print can pass for bars.
  private static let finestModule: Float = 0.95
  /// The share of a symbol that a second line must show. One line may run along the border of two symbols,
  /// and see a blend of both.
  private static let leastSupport: (checked: Float, unchecked: Float) = (0.85, 1)
  /// Ink in a margin is a speck if few lines cross it, and enough others show the margin clear. A line that leaves
  /// the bars through their top finds a blank margin in mid-symbol, and those beside it soon lose the bars.
  private static let speck: (mostInkedLines: Int, leastClearLines: Int) = (1, 3)
  /// Patchy light explains away a part of what speaks against a value, so its odds count only for this share.
  private static let patchyShare: Float = 0.5
  /// ZBar errs too. Its other value is outvoted by more than this many times as many lines that agree with ours.
  private static let outvotingRatio: Int = 2

  /// Nineteen true symbols in twenty stay below 0.3. A shadow's edge or a scratch may cross the worst glyph.
  private var misfitLimit: (worst: Float, secondWorst: Float) {
    switch safeguards.check {
    case .none: edgesAgree ? (0.7, 0.6) : (0.65, 0.45)
    case .short, .digit: (1, 0.45)
    case .strong: (1.2, 0.6)
    }
  }

  /// The log odds against the likeliest other valid value.
  private var lead: Float {
    odds.sorted().prefix(isCheckBlind ? 1 : safeguards.leastDifference).reduce(0, +)
      * (needsPatchyLight ? Self.patchyShare : 1)
  }

  /// The odds assume that only noise is left unexplained, and so overrate: wrong values reach the forties, while
  /// true ones are mostly in the hundreds.
  private var leastLead: Float {
    switch safeguards.check {
    case .none: isShortAndUnchecked ? Self.weakRead.odds : 48
    case .digit: edgesAgree ? 30 : 48
    case .short: edgesAgree ? 42 : 110
    case .strong: 20
    }
  }

  /// A symbol that can be truncated has stricter tests of its own.
  private var isShortAndUnchecked: Bool {
    !safeguards.hasCheck && !safeguards.canBeTruncated && fit.glyphs <= Self.shortGlyphs
  }

  func weighFit() throws(Miss) {
    guard fit.worst < misfitLimit.worst, fit.secondWorst < misfitLimit.secondWorst, module > Self.finestModule
    else { throw Miss(.poorFit, measured: fit.worst) }
    // Where as many glyphs as would have to be wrong fit far worse than the rest, they may well be.
    let suspect = safeguards.hasCheck && !isCheckBlind ? fit.secondWorst : fit.worst
    let standsOut =
      safeguards.check != .strong && suspect > max(Self.outlier.misfit, Self.outlier.ratio * fit.median)
    let isDoubtful = standsOut || !(isBlurPlausible || edgesAgree)
    guard edgesAgree || !isShortAndUnchecked, lead > (isDoubtful ? Self.outlier.leastOdds : leastLead) else {
      throw Miss(.ambiguous, measured: lead)
    }
  }

  /// ZBar's other value must be outvoted on its own lines, or be far behind in the redrawing of sharp bars.
  /// No redrawing speaks against a longer symbol, since a part fits as well as the whole.
  func weighSecondOpinion() throws(Miss) {
    let isFarAhead = edgesAgree && lead > Self.outlier.leastOdds
    if isFarAhead, safeguards.check == .strong { return }
    let opinion = secondOpinion(!isFarAhead)
    var dissent = opinion.longer
    if !isFarAhead || opinion.agreeing > 0 { dissent += opinion.differing }
    // The redrawing has measured the ink gain and weighed the confusable digits, which ZBar cannot. So those count
    // only against a weak read, and on more than one line.
    if lead < Self.weakRead.odds, opinion.confused > 1 { dissent += opinion.confused }
    guard dissent == 0 || opinion.agreeing > Self.outvotingRatio * dissent else {
      throw Miss(.disputed, measured: lead)
    }
  }

  func weighSurroundings(isLongestAskedFor: Bool) throws(Miss) {
    let surroundings = surroundings()
    try weighMargins(in: surroundings, isLongestAskedFor: isLongestAskedFor)
    guard !surroundings.isSpliced else { throw Miss(.spliced) }
    let leastSupport = safeguards.hasCheck ? Self.leastSupport.checked : Self.leastSupport.unchecked
    guard surroundings.support >= leastSupport, surroundings.outvoted < safeguards.leastDifference else {
      throw Miss(.unconfirmed, measured: surroundings.support)
    }
    guard !surroundings.isRow else { throw Miss(.partOfLargerSymbol) }
  }

  private func weighMargins(in surroundings: Surroundings, isLongestAskedFor: Bool) throws(Miss) {
    let isWeak = !edgesAgree && lead < Self.weakRead.odds
    // Blur hides whether bars go on, and so few digits fit a part of many symbols.
    let mayBePart = !edgesAgree && safeguards.check == .short
    let least = isWeak || mayBePart || isShortAndUnchecked ? Self.weakRead.quietZone : 0
    // A picture may be cropped to its symbol, but one that can be truncated may then have lost its end.
    let mayTouchBorder = !isWeak && (!safeguards.canBeTruncated || isLongestAskedFor)
    let needs = [safeguards.quietZone.before, safeguards.quietZone.after]
    for (margin, needed) in zip([surroundings.before, surroundings.after], needs) {
      guard margin.width >= max(needed, least) || (margin.endsAtBorder && mayTouchBorder) else {
        throw Miss(.noQuietZone, measured: margin.width)
      }
    }
    guard !surroundings.continues else { throw Miss(.noQuietZone) }
    let (clear, inked) = surroundings.marginLines
    let isSpeck = inked <= Self.speck.mostInkedLines && clear >= Self.speck.leastClearLines
    guard clear >= safeguards.leastClearLines, inked == 0 || isSpeck else {
      throw Miss(inked > 0 ? .noQuietZone : .unconfirmed, measured: Float(clear))
    }
  }
}
