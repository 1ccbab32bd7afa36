import BarcodeModel

/// Remembers the likely symbols that stay unread, so that their hints hold between the frames that try them.
final class HintKeeper {
  private struct Suspect {
    /// The latest sighting of all of it, and its frame.
    var candidate: Candidate
    var lastSeenWhole: Int = 0
    let firstSeen: Int
    var lastSeen: Int = 0
    var contrast: Int = 0
    /// The frames that saw a symbol here.
    var sightings: Int = 0
    /// Frames since the last sighting in which its place changed.
    var changes: Int = 0
    var reason: ScanHint.Reason?
    /// Sightings in a row that measured another reason.
    var dissent: Int = 0
  }

  /// A hint needs this many sightings, the first at least this many frames ago.
  private static let ripeness: (sightings: Int, frames: Int) = (3, 8)
  /// Frames that a suspect lasts without a sighting. In a still view it outlasts the agenda's longest rest.
  private static let patience: (changing: Int, still: Int) = (10, 120)
  private static let mostDissent: Int = 3
  private static let mostSuspects: Int = 8
  /// A sighting of bars with less than this share of a suspect's area is a piece of it.
  private static let pieceShare: Float = 0.75

  private let gauge: HintGauge = HintGauge()
  private var suspects: [Suspect] = []
  private var frame: Int = 0

  /// The hints for the next frame, given what it tried in vain and what it read.
  func hints(
    after tried: [Lead], read: [Barcode], in pyramid: Pyramid, changes: ChangeDetector,
    for request: ScanRequest
  ) -> [ScanHint] {
    frame += 1
    func isWanted(_ box: Quad) -> Bool {
      request.reaches(box) && !read.contains { $0.corners.coincides(with: box) }
    }
    let likely = tried.filter { $0.isLikelySymbol && isWanted($0.candidate.box) }.map(\.candidate)
    // Any piece of a row of bars scores as well as all of it.
    func rank(_ seen: Candidate) -> (Float, Float) { (seen.kind == .linear ? seen.box.area : 0, seen.score) }
    for candidate in likely.sorted(by: { rank($0) > rank($1) }) { sight(candidate, in: pyramid) }

    suspects = suspects.compactMap { suspect in
      var suspect = suspect
      let box = suspect.candidate.box
      guard isWanted(box) else { return nil }
      if suspect.lastSeen == frame { return suspect }
      if changes.hasChanged(within: box) { suspect.changes += 1 }
      let isOverdue =
        suspect.changes > Self.patience.changing || frame - suspect.lastSeen > Self.patience.still
      let hasLeft = 2 * gauge.contrast(in: box, of: pyramid) < suspect.contrast
      return isOverdue || hasLeft ? nil : suspect
    }
    var hints: [ScanHint] = []
    for suspect in suspects where frame - suspect.firstSeen >= Self.ripeness.frames {
      let box = suspect.candidate.box
      // The pieces into which glare cuts a symbol get one hint.
      guard let reason = suspect.reason, !hints.contains(where: { $0.corners.intersects(box) }) else {
        continue
      }
      hints.append(ScanHint(corners: box, reason: reason))
    }
    return hints
  }

  private func sight(_ candidate: Candidate, in pyramid: Pyramid) {
    let known = suspects.firstIndex { $0.candidate.box.coincides(with: candidate.box) }
    guard known != nil || suspects.count < Self.mostSuspects else { return }
    if known == nil { suspects.append(Suspect(candidate: candidate, firstSeen: frame)) }
    let index = known ?? suspects.count - 1
    var suspect = suspects[index]
    guard suspect.lastSeen < frame else { return }
    // A piece shows neither the symbol's ends nor a highlight beside it.
    let isPiece =
      candidate.kind == .linear && candidate.box.area < Self.pieceShare * suspect.candidate.box.area
    if !isPiece || frame - suspect.lastSeenWhole > Self.patience.changing {
      suspect.candidate = candidate
      suspect.lastSeenWhole = frame
    }
    suspect.contrast = gauge.contrast(in: suspect.candidate.box, of: pyramid)
    suspect.lastSeen = frame
    suspect.sightings += 1
    suspect.changes = 0
    if suspect.sightings >= Self.ripeness.sightings { diagnose(&suspect, in: pyramid) }
    suspects[index] = suspect
  }

  private func diagnose(_ suspect: inout Suspect, in pyramid: Pyramid) {
    let reason = gauge.reason(for: suspect.candidate, in: pyramid)
    if let known = suspect.reason, known != reason {
      suspect.dissent += 1
      guard suspect.dissent >= Self.mostDissent else { return }
    }
    suspect.reason = reason
    suspect.dissent = 0
  }
}
