extension Miss {
  enum Stage: String {
    case detect, sample, decode, verify
  }

  /// Where it arose, and the reason for people.
  var explanation: (stage: Stage, text: String) {
    switch reason {
    case .tooLarge: (.sample, "it is too large for this treatment")
    case .nothingToRestore: (.sample, "the restorer sees no grid in it")
    case .noBars: (.sample, "too few edges for a linear symbol")
    case .noGrid: (.sample, "no regular grid of modules")
    case .noBullseye: (.sample, "no round bullseye in the middle")
    case .noGuardPattern: (.sample, "no start or stop pattern of PDF417, or no row addresses of MicroPDF417")
    case .noRowIndicators: (.decode, "a PDF417 start or stop pattern, but no readable row indicators")
    case .unevenBars: (.sample, "the edges differ from line to line, as in print or a stacked symbol")
    case .restorable: (.sample, "the restorer sees a grid in it")
    case .faintGrid: (.decode, "a faint grid, with no finder pattern in it")
    case .noFixedPattern: (.decode, "a grid, but no finder pattern in it")
    case .noStartPattern: (.decode, "bars, but no whole symbol from a start pattern to a stop pattern")
    case .partOfDataBar: (.decode, "only some segments of a GS1 DataBar were read")
    case .formatInformation: (.decode, "the symbol's format information is unreadable")
    case .errorCorrection: (.decode, "too much is damaged or blurred for the error correction")
    case .checkCharacter: (.decode, "the check character does not match")
    case .payload: (.decode, "the data breaks the format's rules")
    case .poorFit: (.verify, "the value, redrawn, does not match the bars")
    case .noQuietZone: (.verify, "no blank margin, so it may be part of a longer symbol")
    case .ambiguous: (.verify, "another value matches the bars nearly as well")
    case .spliced: (.verify, "the line crosses from one symbol into its neighbour")
    case .unconfirmed: (.verify, "a second reading did not confirm the value")
    case .disputed: (.verify, "ZBar reads another value in the same bars")
    case .partOfLargerSymbol: (.verify, "it is only a part of a larger symbol, such as a row of Codablock F")
    case .notAskedFor: (.verify, "its format or length was not asked for")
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
