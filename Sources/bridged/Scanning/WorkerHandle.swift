import BridgeProtocol
import Documents
import Posix

/// The daemon's hold on one worker process, which gets one call at a time.
@MainActor
final class WorkerHandle {
  /// Why a worker is gone.
  enum Death: CustomStringConvertible {
    case ended(ChildProcess.Ending)
    case hung(Duration)

    var description: String {
      switch self {
      case .ended(let ending): "ended with \(ending)"
      case .hung(let limit): "gave no answer in \(limit.components.seconds) s"
      }
    }
  }

  private let loop: EventLoop
  private let process: ChildProcess
  private let link: Link
  private let onDeath: (Death) -> Void
  private var pending: (watchdog: EventLoop.Token, done: (MethodResponse) -> Void)?

  var isBusy: Bool { pending != nil }

  /// When the worker dies or hangs, `onDeath` is called in place of any pending call's handler.
  init(loop: EventLoop, reading documents: Set<DocumentFormat> = [], onDeath: @escaping (Death) -> Void)
    throws(SystemError)
  {
    self.loop = loop
    self.onDeath = onDeath
    let worker = try spawnWorker(reading: documents)
    process = worker.process
    link = try Link(worker.socket, loop: loop)
    link.onFrame = { [weak self] in self?.receive($0) }
    link.onEnd = { [weak self] _ in self?.die() }
  }

  func send(
    _ call: MethodCall, descriptors: [Descriptor] = [], limit: Duration,
    done: @escaping (MethodResponse) -> Void
  ) {
    pending = (loop.schedule(after: limit) { [weak self] in self?.die(.hung(limit)) }, done)
    link.send(
      .message(id: 1, channel: WorkerMethod.channel, payload: codec.encode(call)), descriptors: descriptors)
  }

  @discardableResult
  func kill() -> ChildProcess.Ending {
    loop.cancel(pending?.watchdog)
    pending = nil
    link.close()
    return process.kill()
  }

  private func receive(_ frame: Frame) {
    guard case .reply(_, let payload) = frame, let call = pending,
      let response = try? codec.decodeResponse(payload)
    else { return die() }
    loop.cancel(call.watchdog)
    pending = nil
    call.done(response)
  }

  private func die(_ death: Death? = nil) {
    let ending = kill()
    onDeath(death ?? .ended(ending))
  }
}
