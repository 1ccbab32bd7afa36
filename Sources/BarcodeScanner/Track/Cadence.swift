/// Spreads the detectors' passes over the frames of a stream.
struct Cadence {
  /// Frames between passes, in a view that is changing and in one that is still.
  private typealias Interval = (active: Int, still: Int)

  /// Only the smallest symbols need the full-size level, and only few need more than their texture.
  private static let coarseTexture: Interval = (1, 4)
  private static let fineTexture: Interval = (4, 12)
  private static let structure: Interval = (6, 24)
  /// After a change the view counts as active for this many frames, in which every pass comes round.
  private static let settlingFrames: Int = 6

  private var frame: Int = -1
  private var lastChange: Int = 0

  /// `isUrgent` asks for every pass, as when a symbol has just been lost.
  mutating func passes(levels: Range<Int>, hasChanged: Bool, isUrgent: Bool) -> [Pass] {
    frame += 1
    if hasChanged { lastChange = frame }
    let all = Pass.all(levels: levels)
    guard frame > 0, !isUrgent else { return all }
    let isActive = frame - lastChange < Self.settlingFrames
    // Each kind of pass has its own phase, so that no frame bears them all.
    func isDue(_ interval: Interval, phase: Int) -> Bool {
      (frame + phase).isMultiple(of: isActive ? interval.active : interval.still)
    }
    return all.filter { pass in
      switch pass.detector {
      case .texture: pass.level == 0 ? isDue(Self.fineTexture, phase: 0) : isDue(Self.coarseTexture, phase: 2)
      case .structure, .siblings, .bareSymbol: isDue(Self.structure, phase: pass.level == 0 ? 1 : 3)
      }
    }
  }
}
