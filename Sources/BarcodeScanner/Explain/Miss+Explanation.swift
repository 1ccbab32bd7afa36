extension Miss {
  enum Stage: String {
    case detect, sample, decode, verify
  }

  var stage: Stage {
    switch reason {
    case .notLikeASymbol, .noLanes: .detect
    case .tooLarge, .nothingToRestore, .noBars, .noGrid, .noBullseye, .noGuardPattern, .unevenBars,
      .restorable:
      .sample
    case .faintGrid, .noRowIndicators, .noFixedPattern, .noStartPattern, .partOfDataBar,
      .formatInformation,
      .errorCorrection, .checkCharacter, .payload:
      .decode
    case .poorFit, .noQuietZone, .ambiguous, .spliced, .unconfirmed, .disputed, .partOfLargerSymbol,
      .notAskedFor:
      .verify
    }
  }

  /// The reason, for people.
  var explanation: String {
    switch reason {
    case .notLikeASymbol: "the texture is that of print or stripes"
    case .noLanes: "no blank lanes divide it into symbols"
    case .tooLarge: "it is too large for this treatment"
    case .nothingToRestore: "the restorer sees no grid in it"
    case .noBars: "too few edges for a linear symbol"
    case .noGrid: "no regular grid of modules"
    case .noBullseye: "no round bullseye in the middle"
    case .noGuardPattern: "no start or stop pattern of PDF417, or no row addresses of MicroPDF417"
    case .noRowIndicators: "a PDF417 start or stop pattern, but no readable row indicators beside it"
    case .unevenBars: "the edges differ from line to line, as in print or a stacked symbol"
    case .restorable: "the restorer sees a grid in it"
    case .faintGrid: "a faint grid, with no finder pattern in it"
    case .noFixedPattern: "a grid, but no finder pattern in it"
    case .noStartPattern: "bars, but no whole symbol from a start pattern to a stop pattern"
    case .partOfDataBar: "only some segments of a GS1 DataBar were read"
    case .formatInformation: "the symbol's format information is unreadable"
    case .errorCorrection: "too much is damaged or blurred for the error correction"
    case .checkCharacter: "the check character does not match"
    case .payload: "the data breaks the format's rules"
    case .poorFit: "the value, redrawn, does not match the bars"
    case .noQuietZone: "no blank margin, so it may be part of a longer symbol"
    case .ambiguous: "another value matches the bars nearly as well"
    case .spliced: "the line crosses from one symbol into its neighbour"
    case .unconfirmed: "a second reading did not confirm the value"
    case .disputed: "ZBar reads another value in the same bars"
    case .partOfLargerSymbol: "it is only a part of a larger symbol, such as a row of Codablock F"
    case .notAskedFor: "its format or length was not asked for"
    }
  }

  /// What ``measured`` is a figure of.
  var quantity: String? {
    switch reason {
    case .noBars, .unevenBars, .noStartPattern: "edges"
    case .noGrid, .faintGrid, .noFixedPattern: "regularity"
    case .restorable, .nothingToRestore: "log odds of a grid"
    case .poorFit, .noRowIndicators: "misfit"
    case .unconfirmed: "support from other lines"
    case .noQuietZone: "margin in modules"
    case .ambiguous, .disputed: "log odds"
    default: nil
    }
  }
}
