import BridgeClient
import Posix

/// Scans still pictures in turn, in a worker of their own, so that none holds up a camera.
@MainActor
final class PictureQueue {
  private static let maxWaiting: (pictures: Int, bytes: Int) = (64, 256 << 20)
  /// An idle worker is kept this long for the next picture, and then gives its memory back.
  private static let idleLimit: Duration = .seconds(5)

  private struct Job {
    let file: [UInt8]
    let formats: Set<BarcodeFormat>
    let isWanted: () -> Bool
    let done: (Result<ScanResult, MethodError>) -> Void
  }

  private let loop: EventLoop
  private var waiting: [Job] = []
  private var current: Job?
  private var worker: WorkerHandle?
  private var idleTimer: EventLoop.Token?

  init(loop: EventLoop) { self.loop = loop }

  /// `done` is called later, unless the picture is no longer wanted when its turn comes.
  func scan(
    _ file: [UInt8], for formats: Set<BarcodeFormat>, isWanted: @escaping () -> Bool,
    done: @escaping (Result<ScanResult, MethodError>) -> Void
  ) throws(MethodError) {
    waiting.removeAll { !$0.isWanted() }
    guard waiting.count < Self.maxWaiting.pictures,
      waiting.reduce(file.count, { $0 + $1.file.count }) <= Self.maxWaiting.bytes
    else {
      throw MethodError(
        .limitExceeded, "too many pictures wait to be scanned; wait for a reply before sending more")
    }
    waiting.append(Job(file: file, formats: formats, isWanted: isWanted, done: done))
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
    current = job
    do {
      let worker =
        try worker
        ?? WorkerHandle(loop: loop) { [unowned self] death in
          self.worker = nil
          finish(.failure(MethodError(.badImage, "the decoder \(death) on this picture")))
        }
      self.worker = worker
      let call = WorkerMethod.scanPicture.call(formats: job.formats)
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
    let job = current
    current = nil
    job?.done(result)
    advance()
  }
}
