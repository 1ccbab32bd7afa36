/// Switches off one step of the search, and measures what all the others cost. A step is a detector, or a row
/// of the planner's tables.
package final class Ablation {
  package private(set) var times: [String: Duration] = [:]
  /// The steps that gave a symbol, a pose or a further place to look. Only these can be missed when they are off.
  package private(set) var fruitful: Set<String> = []

  private let omitted: String?
  private var step: String = ""
  private var start: ContinuousClock.Instant = .now

  package init(omitting omitted: String? = nil) { self.omitted = omitted }

  /// False if the step is off.
  func begin(_ pass: Pass) -> Bool {
    defer { fruitful.insert(step) }
    return begin("detector: \(pass.detector)")
  }

  func begin(_ attempt: Attempt, on candidate: Candidate) -> Bool { begin("\(candidate.kind): \(attempt)") }

  func note(_ outcome: Result<Yield, Miss>) {
    if case .failure(let miss) = outcome, miss.pose == nil { return }
    fruitful.insert(step)
  }

  func end() { times[step, default: .zero] += .now - start }

  private func begin(_ name: String) -> Bool {
    step = name
    start = .now
    return name != omitted
  }
}
