/// Spreads the detectors' passes over the frames of a stream.
enum Cadence {
  /// Frames between passes: in a view that is changing, one that only shakes with the camera, and a still one.
  private typealias Interval = (changing: Int, shaking: Int, still: Int)

  /// Only the smallest symbols need the full-size level, and only few need more than their texture.
  private static let coarseTexture: Interval = (1, 2, 4)
  private static let fineTexture: Interval = (4, 8, 12)
  private static let structure: Interval = (6, 24, 24)
  /// After a change the view counts as changing for this many frames, in which every pass comes round.
  private static let settlingFrames: Int = 6

  static func isDue(_ pass: Pass, inFrame frame: Int, after changes: ChangeDetector) -> Bool {
    // Each kind of pass has its own phase, so that no frame bears them all.
    func isDue(_ interval: Interval, phase: Int) -> Bool {
      let settled = changes.isCameraMoving ? interval.shaking : interval.still
      return (frame + phase).isMultiple(
        of: changes.quietFrames < settlingFrames ? interval.changing : settled)
    }
    guard pass.detector == .texture else { return isDue(structure, phase: pass.level == 0 ? 1 : 3) }
    return pass.level == 0 ? isDue(fineTexture, phase: 0) : isDue(coarseTexture, phase: 2)
  }
}
