import BarcodeModel

/// A symbol that has been read lately: where it is going, and how it was read.
struct Track {
  /// For how many microseconds a symbol is assumed to keep moving as it did.
  private static let coastingTime: Int = 100_000

  var finding: Findings.Finding
  /// Pixels a microsecond.
  var velocity: Point = .zero
  /// When it was last read, and when something like it was last seen in its place.
  var read: Int
  var glimpsed: Int

  var barcode: Barcode { finding.barcode }

  func expectedCorners(at timestamp: Int) -> Quad {
    let time = (timestamp - read).clamped(to: 0...Self.coastingTime)
    return barcode.corners.shifted(by: velocity * Float(time))
  }

  /// Where it should be now, beginning with what worked.
  func lead(at timestamp: Int) -> Lead {
    let corners = expectedCorners(at: timestamp)
    var candidate = finding.candidate
    candidate.source = .track
    candidate.score = 1
    candidate.formats = FormatSet(only: barcode.format)
    candidate.outline = finding.outline
    candidate.outline?.corners = corners
    var opening = finding.attempt
    let isTurned = abs(corners.across.unit.dot(candidate.box.across.unit)) < Float(0.5).squareRoot()
    let down = corners.isMirrored ? -corners.down : corners.down
    candidate.box = Quad(centre: corners.centre, across: corners.across, down: down)
    candidate.module =
      finding.outline?.module ?? (isTurned ? Point(candidate.module.y, candidate.module.x) : candidate.module)
    switch opening {
    case .restored: opening = .restored(GridPose(of: candidate))
    case .bentGrid: opening = .bentGrid(seed: .zero)
    default: break
    }
    var lead = Lead(candidate)
    lead.opening = opening
    lead.expected = barcode
    return lead
  }
}
