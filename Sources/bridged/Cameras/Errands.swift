import BridgeProtocol
import Posix

/// Runs blocking calls on short-lived threads, so that a slow or hung device never holds up the loop.
@MainActor
final class Errands {
  private let loop: EventLoop
  private let maxThreads: Int
  private var waiting: [(isWanted: () -> Bool, start: () -> Void)] = []
  private var running: Int = 0

  /// A hung device keeps every thread that touches it, so their number has an end.
  init(loop: EventLoop, maxThreads: Int = 16) {
    self.loop = loop
    self.maxThreads = maxThreads
  }

  /// Calls `done` on the loop, unless the errand was no longer wanted when its turn came.
  func run<Value: Sendable>(
    isWanted: @escaping () -> Bool, _ work: @escaping @Sendable () -> Result<Value, MethodError>,
    then done: @escaping @MainActor (Result<Value, MethodError>) -> Void
  ) {
    let start = { [self, loop] in
      do throws(SystemError) {
        try startThread(named: "errand") {
          let result = work()
          loop.post {
            self.running -= 1
            done(result)
            self.startWaiting()
          }
        }
        running += 1
      } catch {
        done(.failure(MethodError(.limitExceeded, "\(error)")))
      }
    }
    waiting.append((isWanted, start))
    startWaiting()
  }

  private func startWaiting() {
    waiting.removeAll { !$0.isWanted() }
    while running < maxThreads, !waiting.isEmpty { waiting.removeFirst().start() }
  }
}
