import BridgeProtocol
import Posix

/// Scans many files with a worker for each core, and gives the results in the files' order.
final class ParallelFileScanner: Sendable {
  typealias Outcome = Result<FileScanner.Scan, any Error>

  private struct State {
    var started: Int = 0
    var delivered: Int = 0
    var workers: Int = 0
    var results: [Int: Outcome] = [:]
  }

  /// Each worker may need 3 GiB for the largest picture.
  private static let mostWorkers: Int = 16
  /// Results that may wait for a slow file before them. An explanation is megabytes.
  private static let backlog: Int = 64

  private let paths: [String]
  private let state: Locked<State> = Locked(State())

  init(paths: [String], filter: BarcodeFilter, explains: Bool) throws(SystemError) {
    self.paths = paths
    for _ in 0..<min(paths.count, CurrentProcess.usableCores, Self.mostWorkers) {
      state.withLock { $0.workers += 1 }
      try startThread(named: "scan") {
        self.work(with: FileScanner(filter: filter, explains: explains))
        self.state.withLock { $0.workers -= 1 }
      }
    }
  }

  /// Waits for the next file's result. Nil after the last.
  func next() -> Outcome? {
    guard let index = state.withLock({ $0.delivered < paths.count ? $0.delivered : nil }) else { return nil }
    let outcome = state.wait(until: nil) { $0.results.removeValue(forKey: index) }
    state.withLock { $0.delivered += 1 }
    // So that no worker outlives the command.
    if index == paths.count - 1 { _ = state.wait(until: nil) { $0.workers == 0 ? true : nil } }
    return outcome
  }

  private func work(with scanner: FileScanner) {
    while let index = claimFile(), index < paths.count {
      let outcome = Outcome { try scanner.scan(paths[index]) }
      state.withLock { $0.results[index] = outcome }
    }
  }

  private func claimFile() -> Int? {
    state.wait(until: nil) { state in
      guard state.started < state.delivered + Self.backlog else { return nil }
      state.started += 1
      return state.started - 1
    }
  }
}
