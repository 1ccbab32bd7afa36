import BridgeProtocol
import Posix

/// Scans many files with a worker for each core, and gives the results in the files' order.
final class ParallelFileScanner: Sendable {
  /// Runs on a scanning thread, with the index of the file. What it throws is a fault of that file.
  typealias Saver = @Sendable (Int, FileScanner.Finding, FileScanner.Evidence) throws -> Void

  private struct Progress {
    var undelivered: [FileScanner.Finding] = []
    var summary: FileScanner.Summary?
  }

  private struct State {
    var started: Int = 0
    var threads: Int = 0
    var files: [Int: Progress] = [:]
  }

  /// Each worker may need 3 GiB for the largest picture.
  private static let mostWorkers: Int = 16

  private let paths: [String]
  private let save: Saver
  private let state: Locked<State> = Locked(State())

  init(paths: [String], filter: BarcodeFilter, reporting: ScanOptions?, explains: Bool, save: @escaping Saver)
    throws(SystemError)
  {
    self.paths = paths
    self.save = save
    for _ in 0..<min(paths.count, CurrentProcess.usableCores, Self.mostWorkers) {
      state.withLock { $0.threads += 1 }
      try startThread(named: "scan") {
        self.work(with: FileScanner(filter: filter, reporting: reporting, explains: explains))
        self.state.withLock { $0.threads -= 1 }
      }
    }
  }

  /// Hands over one file's findings as they come, and returns when that file is done.
  func follow(file index: Int, _ receive: (FileScanner.Finding) throws -> Void) rethrows
    -> FileScanner.Summary
  {
    while true {
      let news = state.wait(until: nil) { $0.files.removeValue(forKey: index) }
      for finding in news?.undelivered ?? [] { try receive(finding) }
      if let summary = news?.summary { return summary }
    }
  }

  /// Call it after the last file, so that no worker outlives the command.
  func waitForWorkersToEnd() { _ = state.wait(until: nil) { $0.threads == 0 ? true : nil } }

  private func work(with scanner: FileScanner) {
    while let index = claimFile() {
      var savingFault: String?
      var summary = scanner.scan(paths[index]) { finding, evidence in
        do { try save(index, finding, evidence) } catch { savingFault = savingFault ?? "\(error)" }
        state.withLock { $0.files[index, default: Progress()].undelivered.append(finding) }
      }
      if let savingFault { summary.faults.append(savingFault) }
      state.withLock { $0.files[index, default: Progress()].summary = summary }
    }
  }

  private func claimFile() -> Int? {
    state.withLock { state in
      guard state.started < paths.count else { return nil }
      state.started += 1
      return state.started - 1
    }
  }
}
