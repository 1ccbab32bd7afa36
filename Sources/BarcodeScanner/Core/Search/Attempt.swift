import BarcodeModel

/// One way of trying to read a candidate.
enum Attempt: Equatable {
  /// Scan lines across the bars.
  case bars(BarTreatment)
  /// Many scan lines, to gather the rows of a stacked DataBar.
  case dataBarRows
  /// Follows the grid of modules outwards from the middle.
  case grid(Treatment)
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
  /// Searches the candidate again, upright and evenly lit, as a picture of its own.
  case straightened
  /// Reads nothing. Its miss says whether the restorer sees a grid, and in what pose.
  case measurePose
  /// Reads the grid that the restorer draws.
  case restored(GridPose)
  /// Reads nothing. It cuts a crowd into pieces, which are candidates of their own.
  case split

  var usesNetwork: Bool {
    switch self {
    case .bars(let treatment): treatment.isRestored
    case .measurePose, .restored: true
    default: false
    }
  }
}

/// How to prepare a patch.
struct Treatment: Equatable {
  /// Most texture is print, so the first look at it is a cheap one.
  static let firstLook: Treatment = Treatment(pitch: 3.5, probesFirst: true)

  /// Pixels to a module in the patch.
  var pitch: Float = 4
  /// Takes out shadows and noise.
  var isEvened: Bool = false
  /// Checks the middle for a grid before cutting all of a large candidate.
  var probesFirst: Bool = false
}

/// How to scan across bars.
struct BarTreatment: Equatable {
  /// How far to look beyond each end of the box, as a share of its length.
  var reach: Float = 0.2
  /// Sees through blur, at many times the cost.
  var isRestored: Bool = false
  /// Scans square to the bars, instead of along the box.
  var isSquare: Bool = false
  /// Leaves out every second row of the picture.
  var isOneField: Bool = false
  /// Takes its proposals from ZBar, on many thin lines.
  var asksZBar: Bool = false
}

/// What a successful attempt gives.
struct Yield {
  var symbols: [VerifiedSymbol] = []
  /// Further places to look at.
  var candidates: [Candidate] = []
}
