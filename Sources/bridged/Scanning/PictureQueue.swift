import BridgeProtocol
import Posix

/// Scans still pictures in turn, in a worker of their own, so that none holds up a camera.
@MainActor
final class PictureQueue {
  private static let maxWaiting: (pictures: Int, bytes: Int) = (64, 128 << 20)
  /// An idle worker is kept this long for the next picture, and then gives its memory back.
  private static let idleLimit: Duration = .seconds(5)

  typealias Done = (Result<ScanResult, MethodError>) -> Void

  private struct Job {
    let file: [UInt8]
    let filter: BarcodeFilter
    let isWanted: () -> Bool
    let done: Done
  }

  private let loop: EventLoop
  private let budget: BufferBudget
  private var waiting: [Job] = [] {
    didSet { budget.pictureBytes = waiting.reduce(0) { $0 + $1.file.count } }
  }
  /// Takes the result of the picture that the worker has.
  private var current: Done?
  private var worker: WorkerHandle?
  private var idleTimer: EventLoop.Token?

  init(budget: BufferBudget, loop: EventLoop) {
    self.budget = budget
    self.loop = loop
  }

  /// `done` is called later, unless the picture is no longer wanted when its turn comes.
  func scan(
    _ file: [UInt8], for filter: BarcodeFilter, isWanted: @escaping () -> Bool,
    done: @escaping Done
  ) throws(MethodError) {
    waiting.removeAll { !$0.isWanted() }
    guard waiting.count < Self.maxWaiting.pictures,
      budget.pictureBytes + file.count <= Self.maxWaiting.bytes
    else {
      throw MethodError(
        .limitExceeded, "too many pictures wait to be scanned; wait for a reply before sending more")
    }
    waiting.append(Job(file: file, filter: filter, isWanted: isWanted, done: done))
    loop.post { [self] in advance() }
  }

  private func advance() {
    guard current == nil else { return }
    loop.cancel(idleTimer)
    waiting.removeAll { !$0.isWanted() }
    guard !waiting.isEmpty else {
      idleTimer = loop.schedule(after: Self.idleLimit) { [self] in
        worker?.kill()
        worker = nil
      }
      return
    }
    let job = waiting.removeFirst()
    current = job.done
    do {
      let worker =
        try worker
        ?? WorkerHandle(loop: loop) { [unowned self] death in
          self.worker = nil
          log("the picture worker \(death)")
          Counters.daemon.count(.workerRestart)
          finish(.failure(MethodError(.badImage, "the decoder \(death) on this picture")))
        }
      self.worker = worker
      let call = MethodCall(WorkerMethod.scanPicture.rawValue, job.filter.workerArguments)
      worker.send(call, descriptors: [try .holding(job.file)], limit: pictureTimeLimit) {
        [unowned self] response in
        let result = Result { try ScanResult(wire: response.result(of: call.method)) }
        finish(result.mapError { $0 as? MethodError ?? MethodError(.badImage, "\($0)") })
      }
    } catch {
      finish(.failure(MethodError(.limitExceeded, "\(error)")))
    }
  }

  private func finish(_ result: Result<ScanResult, MethodError>) {
    let done = current
    current = nil
    done?(result)
    advance()
  }
}
