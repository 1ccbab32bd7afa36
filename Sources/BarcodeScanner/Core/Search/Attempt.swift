import BarcodeModel

/// One way of trying to read a candidate.
enum Attempt: Equatable {
  /// Scan lines across the bars.
  case bars(BarTreatment)
  /// Follows the grid of modules outwards from the middle.
  case grid
  /// Samples the modules inside the outline that the detector found.
  case outline
  /// Grows a grid that may bend, from a place that is given in shares of the box from its centre.
  case bentGrid(seed: Point)
  /// Samples an even grid that fills the box exactly.
  case evenGrid
  /// Reads PDF417 inwards from its start or stop pattern.
  case pdf417
  /// Reads MicroPDF417 between its two sides.
  case microPDF417
  case maxiCode
  /// Reads nothing. Its miss says whether the restorer sees a grid, and in what pose.
  case measurePose
  /// Reads the grid that the restorer draws.
  case restored(GridPose)

  var usesNetwork: Bool {
    switch self {
    case .bars(.restored), .measurePose, .restored: true
    default: false
    }
  }
}

/// How to scan across bars.
enum BarTreatment {
  case plain
  /// Sees through blur, at many times the cost.
  case restored
  /// Leaves out every second row of the picture.
  case oneField
  /// Takes its proposals from ZBar, on many thin lines.
  case byZBar
  /// Gathers the rows of a stacked DataBar, which may be low and may lie outside the box.
  case dataBarRows
}

/// What a successful attempt gives.
struct Yield {
  var symbols: [VerifiedSymbol] = []
  /// Further places to look at.
  var candidates: [Candidate] = []
}
