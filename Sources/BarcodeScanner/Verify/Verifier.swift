import BarcodeModel

/// A value that a decoder gave, with the reasons to believe it.
struct Read {
  enum Evidence {
    /// Our own Reed-Solomon decoding, which keeps check words unspent.
    case errorCorrection
    /// zxing-cpp's, which finds its own errors but guesses at no codeword.
    case library
    /// The lines that agree on the least-seen character, and those that read another in its place.
    case dataBar(support: Int, rivals: Int)
    case redrawing(BarEvidence)
  }

  var barcode: Barcode
  let evidence: Evidence
  var outline: SymbolOutline?
}

/// A symbol that may be reported. Only ``Verifier`` can make one.
struct VerifiedSymbol {
  private(set) var barcode: Barcode
  private(set) var outline: SymbolOutline?

  fileprivate init(_ read: Read) {
    barcode = read.barcode
    outline = read.outline
  }

  var corners: Quad {
    get { barcode.corners }
    set { barcode.corners = newValue }
  }

  mutating func attach(addOn: VerifiedSymbol) { barcode.addOn = addOn.barcode.text }

  /// With its corners moved from a patch into the picture.
  func placed(by axes: Axes) -> VerifiedSymbol {
    var placed = self
    let moved = corners.map { axes[$0] }
    placed.corners = moved
    placed.outline?.corners = moved
    return placed
  }
}

/// The one place that decides what may be reported. Not reading is always better than reading another value.
struct Verifier {
  /// The most that the glyphs may differ from their redrawing, and the one worst of them, which a shadow's
  /// edge or a scratch may cross. Nineteen true symbols in twenty stay below 0.3.
  private static func mostMisfit(_ evidence: BarEvidence) -> (usual: Float, worst: Float) {
    switch evidence.safeguards.check {
    case .none: evidence.edgesAgree ? (0.6, 0.7) : (0.45, 0.65)
    case .short, .digit: (0.45, 1)
    case .strong: (0.6, 1.2)
    }
  }

  /// The least log odds against the likeliest other valid value. They assume that only noise is left
  /// unexplained, and so overrate: wrong values reach the forties, while true ones are mostly in the hundreds.
  private static func leastOdds(_ evidence: BarEvidence) -> Float {
    switch evidence.safeguards.check {
    case .none: 48
    case .digit: evidence.edgesAgree ? 30 : 48
    case .short: evidence.edgesAgree ? 42 : 110
    case .strong: 20
    }
  }

  /// A glyph stands out above this misfit and this ratio to the median, and the value then needs these odds.
  /// So does one that is seen only through an implausible blur.
  private static let outlier: (misfit: Float, ratio: Float, leastOdds: Float) = (0.2, 2.5, 250)
  /// Some stretch of any long row of stripes fits some value fairly well. So a value that no edges spelled, and
  /// that has less than these odds, needs so many blank modules at both ends.
  private static let weakRead: (odds: Float, quietZone: Float) = (110, 5)
  /// So few glyphs, start and stop included, turn up by chance in other bars once those are restored. Without a
  /// check, they must be spelled by plain edges, and have a weak read's margins.
  private static let shortGlyphs: Int = 5
  /// Below one pixel a module no edge is left to see, and print can pass for bars.
  private static let finestModule: Float = 0.95
  /// The share of a symbol that a second line must show. One line may run along the border of two symbols,
  /// and see a blend of both.
  private static let leastSupport: (checked: Float, unchecked: Float) = (0.85, 1)
  /// Ink in a margin is a speck if few lines cross it, and enough others show the margin clear. A line that leaves
  /// the bars through their top finds a blank margin in mid-symbol, and those beside it soon lose the bars.
  static let speck: (mostInkedLines: Int, leastClearLines: Int) = (1, 3)
  /// ZBar errs too. Its other value is outvoted by more than this many times as many lines that agree with ours.
  private static let outvotingRatio: Int = 2
  /// DataBar has only a checksum, so each character needs this many lines more than twice its rivals'.
  private static let leastDataBarSupport: Int = 2

  private let request: ScanRequest
  /// What an earlier frame verified in this place.
  private let expected: Barcode?

  init(_ request: ScanRequest, expected: Barcode?) {
    self.request = request
    self.expected = expected
  }

  func verify(_ read: Read) throws(Miss) -> VerifiedSymbol {
    let verified = try weigh(read)
    let barcode = read.barcode
    if case .redrawing(let evidence) = read.evidence, !isExpected(barcode) {
      try weighSecondOpinion(on: evidence)
    }
    let isTooShort =
      barcode.format == .itf && barcode.bytes.count <= BarcodeFilter.shortITFLength && !request.allowsShortITF
    guard request.formats.has(barcode.format), !isTooShort else { throw Miss(.notAskedFor) }
    return verified
  }

  /// An add-on has no format of its own to be asked for, and ZBar does not read it.
  func verify(addOn read: Read) throws(Miss) -> VerifiedSymbol { try weigh(read) }

  private func isExpected(_ barcode: Barcode) -> Bool { expected?.hasSameValue(as: barcode) ?? false }

  private func weigh(_ read: Read) throws(Miss) -> VerifiedSymbol {
    guard !read.barcode.bytes.isEmpty else { throw Miss(.payload) }
    let isExpected = isExpected(read.barcode)
    switch read.evidence {
    case .errorCorrection, .library:
      break
    case .dataBar(let support, let rivals):
      guard support - 2 * rivals >= Self.leastDataBarSupport || isExpected else { throw Miss(.unconfirmed) }
    case .redrawing(let evidence):
      try weighFit(evidence)
      if !isExpected { try weigh(evidence.surroundings(), Self.safeguards(for: evidence)) }
    }
    return VerifiedSymbol(read)
  }

  /// A check character catches one wrong character, so another valid value differs in two at least.
  private static func odds(of evidence: BarEvidence) -> Float {
    evidence.odds.prefix(evidence.safeguards.hasCheck ? 2 : 1).reduce(0, +)
  }

  /// A fragile symbol has stricter tests of its own.
  private static func isShortAndUnchecked(_ evidence: BarEvidence) -> Bool {
    !evidence.safeguards.hasCheck && !evidence.safeguards.isFragile && evidence.misfits.count <= shortGlyphs
  }

  private static func safeguards(for evidence: BarEvidence) -> Safeguards {
    var safeguards = evidence.safeguards
    let isWeak = !evidence.edgesAgree && odds(of: evidence) < weakRead.odds
    // Blur hides whether bars go on, and so few digits fit a part of many symbols.
    let mayBePart = !evidence.edgesAgree && safeguards.check == .short
    guard isWeak || mayBePart || isShortAndUnchecked(evidence) else { return safeguards }
    if isWeak { safeguards.mayTouchBorder = false }
    safeguards.quietZone.before = max(safeguards.quietZone.before, weakRead.quietZone)
    safeguards.quietZone.after = max(safeguards.quietZone.after, weakRead.quietZone)
    return safeguards
  }

  private func weighFit(_ evidence: BarEvidence) throws(Miss) {
    let check = evidence.safeguards.check
    let most = Self.mostMisfit(evidence)
    guard evidence.misfits[0] < most.worst, evidence.misfits[1] < most.usual,
      evidence.module > Self.finestModule
    else {
      throw Miss(.poorFit, measured: evidence.misfits[0])
    }
    let odds = Self.odds(of: evidence)
    guard evidence.edgesAgree || !Self.isShortAndUnchecked(evidence) else {
      throw Miss(.ambiguous, measured: odds)
    }
    // Where as many glyphs as would have to be wrong fit far worse than the rest, they may well be.
    let suspect = evidence.misfits[check == .none ? 0 : 1]
    let median = evidence.misfits[evidence.misfits.count / 2]
    let standsOut = check != .strong && suspect > max(Self.outlier.misfit, Self.outlier.ratio * median)
    let isDoubtful = standsOut || !(evidence.isBlurPlausible || evidence.edgesAgree)
    guard odds > (isDoubtful ? Self.outlier.leastOdds : Self.leastOdds(evidence)) else {
      throw Miss(.ambiguous, measured: odds)
    }
  }

  /// ZBar's other value must be outvoted on its own lines, or be far behind in the redrawing of sharp bars.
  /// No redrawing speaks against a longer symbol, since a part fits as well as the whole.
  private func weighSecondOpinion(on evidence: BarEvidence) throws(Miss) {
    let isFarAhead = evidence.edgesAgree && Self.odds(of: evidence) > Self.outlier.leastOdds
    if isFarAhead, evidence.safeguards.check == .strong { return }
    let opinion = evidence.secondOpinion(!isFarAhead)
    var dissent = opinion.longer
    if !isFarAhead || opinion.agreeing > 0 { dissent += opinion.differing }
    // The redrawing has measured the ink gain and weighed the twins, which ZBar cannot. So they count only
    // against a weak read, and on more than one line.
    if Self.odds(of: evidence) < Self.weakRead.odds, opinion.twinned > 1 { dissent += opinion.twinned }
    guard dissent == 0 || opinion.agreeing > Self.outvotingRatio * dissent else {
      throw Miss(.disputed, measured: Self.odds(of: evidence))
    }
  }

  private func weigh(_ surroundings: Surroundings, _ safeguards: Safeguards) throws(Miss) {
    let margins = [
      (surroundings.before, safeguards.quietZone.before), (surroundings.after, safeguards.quietZone.after),
    ]
    for (margin, needed) in margins where margin.width < needed {
      // A picture may be cropped to its symbol, but a fragile one may then have lost its end.
      guard margin.endsAtBorder, safeguards.mayTouchBorder, !safeguards.isFragile else {
        throw Miss(.noQuietZone, measured: margin.width)
      }
    }
    guard !surroundings.continues else { throw Miss(.noQuietZone) }
    let (clearLines, inkedLines) = surroundings.marginLines
    let isSpeck = inkedLines <= Self.speck.mostInkedLines && clearLines >= Self.speck.leastClearLines
    guard clearLines >= safeguards.leastClearLines, inkedLines == 0 || isSpeck else {
      throw Miss(inkedLines > 0 ? .noQuietZone : .unconfirmed, measured: Float(clearLines))
    }
    guard !surroundings.isSpliced else { throw Miss(.spliced) }
    let leastSupport = safeguards.hasCheck ? Self.leastSupport.checked : Self.leastSupport.unchecked
    guard surroundings.support >= leastSupport else {
      throw Miss(.unconfirmed, measured: surroundings.support)
    }
    // One wrong character would not have passed a check.
    guard surroundings.outvoted < (safeguards.hasCheck ? 2 : 1) else { throw Miss(.unconfirmed) }
    guard !surroundings.isRow else { throw Miss(.partOfLargerSymbol) }
  }
}
