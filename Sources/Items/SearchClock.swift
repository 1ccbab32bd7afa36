/// Measures the seconds for which a scanner has really been looking, from the frames that it looked at.
struct SearchClock {
  /// A gap of up to this between two looks is the scanner's usual skipping of frames. On a slow machine
  /// the thorough search after a symbol has left takes this long.
  private static let usualGap: Double = 0.6
  /// A slow camera or machine has longer gaps all the time, while a stall is much longer than the gap before.
  private static let stallFactor: Double = 2

  private var lastLook: Double?
  private var lastGap: Double = 0

  /// Notes a look. Returns how much of the time since the last one the two of them cover, and whether
  /// that is all of it.
  mutating func look(at time: Double) -> (searched: Double, isUnbroken: Bool) {
    let gap = max(0, time - (lastLook ?? time))
    let searched = min(gap, max(Self.usualGap, lastGap * Self.stallFactor))
    let isUnbroken = lastLook != nil && searched == gap
    lastLook = max(time, lastLook ?? time)
    lastGap = gap
    return (searched, isUnbroken)
  }
}
