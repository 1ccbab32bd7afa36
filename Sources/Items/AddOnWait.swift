/// Holds back an item whose add-on or 2D component may yet be read.
struct AddOnWait {
  /// How many seconds bars in the margin are given to read as an add-on.
  private static let patience: Double = 0.35
  /// The widest gap, five digits and their margin reach this far beyond an EAN-13, as a share of its length.
  private static let reach: Float = 0.7
  /// An item is moving if it goes this share of its length from scan to scan.
  private static let leastProgress: Float = 0.003

  private var margin: AddOnMargin
  private var corners: Quad
  /// When waiting last came nearer to a result.
  private var progressed: Double

  /// Nil if there is nothing to wait for.
  init?(for sighting: Sighting, at time: Double) {
    guard !sighting.isComplete, sighting.margin != .blank else { return nil }
    margin = sighting.margin
    corners = sighting.barcode.corners
    progressed = time
  }

  /// The wait after another sighting, or nil if it is over.
  func after(_ sighting: Sighting, at time: Double, in view: View) -> AddOnWait? {
    if sighting.isComplete { return nil }
    var wait = self
    wait.corners = sighting.barcode.corners
    // Glare can blank bars that were plain a frame ago.
    if margin != .bars { wait.margin = sighting.margin }
    let across = wait.corners.across
    let isCutOff = !view.shows(wait.corners.centre + across * (0.5 + Self.reach))
    let step = wait.corners.centre - corners.centre
    let leastStep = Self.leastProgress * across.length
    let isComing = isCutOff && -step.dot(across.unit) > leastStep
    if isComing || wait.margin != margin { wait.progressed = time }
    // An item that rests will look no clearer in the next frame.
    return wait.margin == .bars || (wait.margin == .unclear && step.length > leastStep) ? wait : nil
  }

  func isOver(at time: Double) -> Bool { time - progressed >= Self.patience }
}

extension Sighting {
  fileprivate var isComplete: Bool { !barcode.supplements.isEmpty && !barcode.lacksComponent }
  /// A component that is known to be there is waited for as an add-on's bars are.
  fileprivate var margin: AddOnMargin { barcode.lacksComponent ? .bars : circumstances.margin }
}
