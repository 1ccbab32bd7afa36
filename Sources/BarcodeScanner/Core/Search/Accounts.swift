import Glibc

/// Keeps the work that has been spent in vain on each class of look-alike candidates.
///
/// Clutter comes in many copies: a sheet of damaged codes, a wall of bullseyes. Each copy looks as promising
/// as a real code, but they share one account, and so together get no more turns than it does.
struct Accounts {
  private struct Likeness: Hashable {
    let kind: Candidate.Kind
    /// Both in steps of about 1.6 times.
    let module: Int
    let size: Int

    init(_ candidate: Candidate) {
      kind = candidate.kind
      module = Int(1.5 * log2(max(candidate.module.min(), 1)))
      size = Int(0.75 * log2(max(candidate.box.area, 1)))
    }
  }

  /// This much wasted work halves a class's priority. It is about one round of attempts on one symbol.
  private static let halvingWork: Float = 4_000_000
  /// What is left of an account a frame later. Failures are soon forgiven while something new is in view.
  private static let keptPerFrame: (busy: Float, idle: Float) = (0.9, 0.999)
  /// In an idle view, a class that has wasted this much gets only first looks. It is known by its look and not
  /// by its place, so it stays known while the camera moves.
  private static let idleAllowance: Float = 2 * halvingWork

  private var isIdle: Bool = false
  private var wasted: [Likeness: Float] = [:]

  /// From 0 to 1, how much of its priority a lead keeps. Retries give way sooner than first looks.
  func standing(of lead: Lead) -> Float {
    let standing = 1 / (1 + wasted[Likeness(lead.candidate), default: 0] / Self.halvingWork)
    return lead.made.isEmpty ? standing : standing * standing
  }

  func affords(_ lead: Lead) -> Bool {
    !isIdle || lead.made.isEmpty || lead.isLikelySymbol
      || wasted[Likeness(lead.candidate), default: 0] < Self.idleAllowance
  }

  mutating func charge(_ work: Int, to candidate: Candidate) {
    wasted[Likeness(candidate), default: 0] += Float(work)
  }

  /// One that reads shows that its like is no clutter.
  mutating func clear(_ candidate: Candidate) { wasted[Likeness(candidate)] = nil }

  mutating func beginFrame(isIdle: Bool) {
    self.isIdle = isIdle
    let kept = isIdle ? Self.keptPerFrame.idle : Self.keptPerFrame.busy
    wasted = wasted.mapValues { $0 * kept }.filter { $0.value > Self.halvingWork / 100 }
  }
}
