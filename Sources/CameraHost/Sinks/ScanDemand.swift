import Posix

/// Which frames a camera's scanner needs. The scanner's thread and the capture thread share it.
public final class ScanDemand: Sendable {
  enum Level {
    /// A code is in view.
    case everyFrame
    /// No code has been found since the view last changed, and the search goes on.
    case searching
    /// The search is over, until the view changes.
    case resting
  }

  /// The scanner spreads its hard attempts over about 30 frames, and pools as many in the dark.
  /// They are counted, not timed, so that a slow machine searches as thoroughly.
  private static let scansBeforeRest: Int = 45

  private struct State {
    var emptyScans: Int = 0
    var stillAt: Instant?
  }

  private let state: Locked<State> = Locked(State())

  var level: Level {
    state.withLock { state in
      if state.emptyScans == 0 { return .everyFrame }
      return state.emptyScans < Self.scansBeforeRest ? .searching : .resting
    }
  }

  /// Begins the search again, as after a change of options.
  public func restart() { state.withLock { $0 = State() } }

  public func noteScan(foundCodes: Bool) {
    state.withLock { $0.emptyScans = foundCodes ? 0 : $0.emptyScans + 1 }
  }

  /// When a frame that was not scanned last proved to be unchanged, if one has since the last call.
  public func takeStillMoment() -> Instant? { state.withLock { $0.stillAt.take() } }

  func noteChange() { state.withLock { $0.emptyScans = 0 } }

  func noteStill(at moment: Instant) { state.withLock { $0.stillAt = moment } }
}
