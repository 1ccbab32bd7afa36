import BarcodeModel

/// A candidate with the attempts that are still to be made on it.
struct Job {
  enum Attempt {
    case bars(reach: Float, restoring: Bool)
    case grid(AreaReader.Treatment)
    case library(AreaReader.Treatment)
    /// Asks for PDF417 or stacked DataBar where bars were expected.
    case asStacked
    /// Reads only the upper or the lower part of a tall box, which may hold more than the symbol.
    case part(offset: Float)
    case maxiCode
    /// Measures the blur, and adds the attempts that suit it.
    case diagnose
    case restore(width: Point, BlurredAreaReader.Blur)

    /// Whether zxing-cpp alone vouches for what this reads.
    var usesLibrary: Bool {
      switch self {
      case .library, .asStacked, .restore: true
      default: false
      }
    }

    var treatment: AreaReader.Treatment {
      if case .library(let treatment) = self { treatment } else { .init(sharpening: 1.5) }
    }
  }

  var candidate: Candidate
  /// The cheapest and likeliest first. What one attempt sees decides which others follow.
  var attempts: ArraySlice<Attempt>
  var made: Int = 0
  var showedGrid: Bool = false
  /// A stacked symbol that awaits a second reading. zxing-cpp spends PDF417's error correction on guesses,
  /// and DataBar has only a checksum, so now and then it accepts a wrong one.
  var unconfirmed: Barcode?

  init(_ candidate: Candidate) {
    self.candidate = candidate
    attempts =
      switch candidate.kind {
      case .linear: [.bars(reach: 0.2, restoring: false)]
      case .stacked: [.library(.init(pitch: 3, sharpening: 0.75))]
      case .matrix, .mottled: [.grid(.init(looksFirst: true))]
      }
  }
}
