import BarcodeModel

/// Why a stage gave no result. It steers the planner, and is what `--explain` and hints report.
struct Miss: Error, Equatable {
  /// How much of a symbol was seen. Decisions rest on this, and never on one reason ranking above another.
  enum Evidence: Int, Comparable {
    case nothing
    /// Something regular, as print often is too.
    case faint
    /// Bars, rows or a grid, with no part of a symbol recognised in them.
    case texture
    /// A piece of a symbol, which noise now and then spells too.
    case fragment
    /// A symbol's fixed patterns.
    case symbol
    /// Its characters or codewords, which did not add up to a value.
    case data
    /// A value, which the verifier did not believe.
    case value
    /// A true value that is not to be reported, so that no other attempt can do better.
    case unwanted

    static func < (left: Evidence, right: Evidence) -> Bool { left.rawValue < right.rawValue }
  }

  enum Reason: CaseIterable {
    case notAskedFor, partOfLargerSymbol
    case noBars, unevenBars, noStartPattern, partOfDataBar, checkCharacter
    case tooLarge, nothingToRestore, restorable, noGrid, faintGrid, noFixedPattern, noBullseye
    case noGuardPattern, noRowIndicators
    case formatInformation, errorCorrection, payload
    case poorFit, noQuietZone, ambiguous, spliced, unconfirmed, disputed
  }

  let reason: Reason
  /// The figure that decided it, where there is one. ``quantity`` says what it measures.
  var measured: Float?
  /// For ``Reason/restorable``.
  var pose: GridPose?

  init(_ reason: Reason, measured: Float? = nil, pose: GridPose? = nil) {
    self.reason = reason
    self.measured = measured
    self.pose = pose
  }

  var evidence: Evidence {
    switch reason {
    case .tooLarge, .nothingToRestore, .noBars, .noGrid, .noBullseye, .noGuardPattern: .nothing
    case .unevenBars, .faintGrid: .faint
    case .restorable, .noRowIndicators, .noFixedPattern, .noStartPattern: .texture
    case .partOfDataBar: .fragment
    case .formatInformation: .symbol
    case .errorCorrection, .checkCharacter, .payload: .data
    case .poorFit, .noQuietZone, .ambiguous, .spliced, .unconfirmed, .disputed: .value
    case .partOfLargerSymbol, .notAskedFor: .unwanted
    }
  }

  /// Whether it is likely that a real symbol is here.
  var showsSymbol: Bool { evidence >= .fragment }

  /// Keeps whichever of the two has more evidence. Of two with one reason, that is the one with a figure.
  mutating func keepFurthest(_ other: Miss) {
    if other.evidence > evidence || (other.reason == reason && measured == nil) { self = other }
  }
}

extension [Miss] {
  var evidence: Miss.Evidence { lazy.map(\.evidence).max() ?? .nothing }
}
