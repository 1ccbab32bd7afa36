/// Which modes have given frames since a camera was started, and which have started and given none.
struct ModeHistory {
  /// Each failure costs seconds, so after this many at one format and size its other rates wait their turn.
  private static let ratesToTry: Int = 2

  /// The oldest failure comes first.
  private var failed: [CameraMode] = []
  private var proven: [CameraMode] = []

  mutating func noteGoodFrame(in mode: CameraMode) {
    failed.removeAll { $0 == mode }
    if !proven.contains(mode) { proven.append(mode) }
  }

  /// A mode that has worked before is not to blame.
  mutating func noteFailure(of mode: CameraMode) {
    guard !proven.contains(mode) else { return }
    failed.removeAll { $0 == mode }
    failed.append(mode)
  }

  /// Moves the failed modes to the end, so that once all have failed they are tried in turn again.
  func reorder(_ ranked: [CameraMode]) -> [CameraMode] {
    func isDoubtful(_ mode: CameraMode) -> Bool {
      failed.count { $0.format == mode.format && $0.size == mode.size } >= Self.ratesToTry
    }
    let others = ranked.filter { !failed.contains($0) }
    return others.filter { !isDoubtful($0) } + others.filter(isDoubtful) + failed.filter(ranked.contains)
  }
}
