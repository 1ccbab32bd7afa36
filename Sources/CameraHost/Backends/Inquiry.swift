import Posix

/// How long a list of cameras waits for a device. A sleeping webcam takes up to a second to wake.
let answerTime: Duration = .seconds(3)

/// A question to something that may hang. It is asked on a thread of its own, and callers that come
/// meanwhile share its answer, so a hung device keeps one thread however often it is asked.
final class Inquiry<Answer: Sendable>: Sendable {
  private struct State {
    /// When the question that is under way was asked.
    var openSince: Instant?
    var latest: (answer: Answer, asked: Instant, answered: Instant)?
  }

  private let state: Locked<State> = Locked(State())

  /// Whether a question has gone unanswered for more than `answerTime`.
  var isOverdue: Bool {
    state.withLock { $0.openSince.map { $0 + answerTime <= .now } ?? false }
  }

  /// Asks, unless a question is under way.
  /// - Returns: When the question was asked, which `answer(to:until:)` takes.
  func ask(_ question: @escaping @Sendable () -> Answer) -> Instant {
    let (asked, isNew) = state.withLock { state in
      if let since = state.openSince { return (since, false) }
      let now = Instant.now
      state.openSince = now
      return (now, true)
    }
    guard isNew else { return asked }
    let work: @Sendable () -> Void = { [state] in
      let answer = question()
      state.withLock { $0 = State(openSince: nil, latest: (answer, asked, .now)) }
    }
    // With no thread to be had, a slow answer beats none.
    do { try startThread(named: "inquiry", work) } catch { work() }
    return asked
  }

  /// Nil if there is none by the deadline, which is `answerTime` after the asking unless one is given.
  func answer(to asked: Instant, until deadline: Instant? = nil) -> Answer? {
    state.wait(until: deadline ?? asked + answerTime) { state in
      guard let latest = state.latest, latest.asked >= asked else { return nil }
      return latest.answer
    }
  }

  /// The last answer, unless it is older than `maxAge`.
  func latest(maxAge: Duration? = nil) -> Answer? {
    guard let latest = state.withLock({ $0.latest }) else { return nil }
    if let maxAge, latest.answered + maxAge < .now { return nil }
    return latest.answer
  }
}
