/// The median seconds that one call of each body takes.
///
/// The two take turns in short batches, so that whatever else the machine does falls on both alike.
func timeSideBySide(
  rounds: Int, callsPerRound: Int, ours: () throws -> Void, yardstick: () throws -> Void
) rethrows -> (ours: Double, yardstick: Double) {
  func batch(_ body: () throws -> Void) rethrows -> Double {
    let elapsed = try ContinuousClock().measure { for _ in 0..<callsPerRound { try body() } }
    return elapsed / .seconds(callsPerRound)
  }
  // The first round pays for page faults and cold caches.
  let times = try (0...rounds).map { _ in (try batch(ours), try batch(yardstick)) }.dropFirst()
  return (times.map(\.0).sorted()[rounds / 2], times.map(\.1).sorted()[rounds / 2])
}
