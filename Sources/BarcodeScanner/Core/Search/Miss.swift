import BarcodeModel

/// Why a stage gave no result. It steers the planner, and is what `--explain` and hints report.
struct Miss: Error, Equatable {
  enum Stage: String {
    case detect, sample, decode, verify
  }

  /// In the order of progress: a later reason means that more of a symbol was seen.
  enum Reason: Int, Comparable, CaseIterable {
    case notLikeASymbol
    case noLanes
    case tooLarge
    case notBlurred
    case noBars
    case noGrid
    case noBullseye
    case noGuardPattern
    case noSymbolInPatch
    case unevenBars
    case blurred
    case faintGrid
    case noRowIndicators
    case noFixedPattern
    case noStartPattern
    case partOfDataBar
    case formatInformation
    case errorCorrection
    case checkCharacter
    case payload
    case poorFit
    case noQuietZone
    case ambiguous
    case spliced
    case unconfirmed
    case disputed
    case partOfLargerSymbol
    case notAskedFor

    static func < (left: Reason, right: Reason) -> Bool { left.rawValue < right.rawValue }
  }

  let reason: Reason
  /// The figure that decided it, where there is one. ``quantity`` says what it measures.
  var measured: Float?
  /// For ``Reason/blurred``: the blur's width in pixels, along and across the candidate's streak.
  var blur: Point?

  init(_ reason: Reason, measured: Float? = nil, blur: Point? = nil) {
    self.reason = reason
    self.measured = measured
    self.blur = blur
  }

  /// Whether there is a real symbol here, beyond reasonable doubt.
  var showsSymbol: Bool { reason >= .partOfDataBar }

  /// Keeps whichever of the two got further.
  mutating func keepFurthest(_ other: Miss) {
    if other.reason > reason { self = other }
  }
}
