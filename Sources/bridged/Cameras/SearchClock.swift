import Posix

/// Measures the time for which a scanner has really been looking, from the frames that it looked at.
struct SearchClock {
  /// A gap of up to this between two looks is the scanner's usual skipping of frames.
  private static let usualGap: Duration = .milliseconds(250)
  /// A slow camera or machine has longer gaps all the time, while a stall is much longer than the gap before.
  private static let stallFactor: Int = 2

  private var lastLook: Instant?
  private var lastGap: Duration = .zero

  /// Notes a look, and returns how much of the time since the last one the two of them cover.
  mutating func look(at moment: Instant) -> Duration {
    let gap = max(.zero, moment - (lastLook ?? moment))
    let covered = min(gap, max(Self.usualGap, lastGap * Self.stallFactor))
    lastLook = max(moment, lastLook ?? moment)
    lastGap = gap
    return covered
  }
}
