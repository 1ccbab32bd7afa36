import BridgeProtocol
import GStreamerCapture
import Posix

/// The daemon's hold on one recorder process. It lasts until that has exited, whoever else lets go of it.
@MainActor
final class RecorderProcess {
  /// Each has an encoder, which takes a good part of a core and up to some hundred megabytes.
  private static let maxCount: Int = 8
  /// GStreamer's first start on a machine reads every plugin, and a slow disk takes time over a file's end.
  private static let longPatience: Duration = .seconds(60)
  /// A recorder at work reports every second.
  private static let patience: Duration = .seconds(10)
  /// How long a daemon that exits waits for the files to be finished. systemd then kills whatever is left.
  private static let exitTime: Duration = .seconds(10)
  /// The starts of the names of the variables by which GStreamer finds its plugins and the microphone.
  private static let variables: [String] = [
    "GST_", "ORC_", "XDG_", "HOME", "PULSE_", "PIPEWIRE_", "SPA_", "ALSA_",
  ]

  private static var running: [ObjectIdentifier: RecorderProcess] = [:]

  private let loop: EventLoop
  private let process: ChildProcess
  private let socket: UnixSocket
  private let link: Link
  /// Nil after the last report.
  private var onReport: ((RecorderReport) -> Void)?
  private var watchdog: EventLoop.Token?
  private var hasStarted: Bool = false
  private var isStopping: Bool = false
  private var length: Duration = .zero

  /// - Parameter onReport: Its last call is with `ended` or, in place of `started`, with `refused`. That is
  ///   so even if the process dies or hangs.
  init(
    _ job: RecorderJob, descriptors: [Descriptor], loop: EventLoop,
    onReport: @escaping (RecorderReport) -> Void
  ) throws(MethodError) {
    guard Self.running.values.count(where: { !$0.isStopping }) < Self.maxCount,
      Self.running.count < 2 * Self.maxCount
    else {
      throw MethodError(.limitExceeded, "the daemon runs \(Self.maxCount) recorders already; stop one first")
    }
    self.loop = loop
    self.onReport = onReport
    let environment = CurrentProcess.leastEnvironment(keeping: Self.variables)
    do {
      (process, socket) = try ChildProcess.helper([RecorderService.command], environment: environment)
      link = try Link(socket, loop: loop)
    } catch {
      throw MethodError(.limitExceeded, "the daemon \(error)")
    }
    Self.running[ObjectIdentifier(self)] = self
    link.onFrame = { [unowned self] in receive($0) }
    link.onEnd = { [unowned self] _ in reap() }
    send(.start(job), descriptors: descriptors)
    watch()
  }

  /// Has every recorder finish its file now, and waits for that.
  static func finishAll() {
    let deadline = Instant.now + exitTime
    for recorder in running.values { recorder.stop() }
    for recorder in running.values { recorder.socket.waitForHangUp(until: deadline) }
  }

  func send(_ command: RecorderCommand, descriptors: [Descriptor] = []) {
    link.send(
      .message(id: 0, channel: "recorder", payload: codec.encode(command.wire)), descriptors: descriptors)
  }

  func stop() {
    guard !isStopping else { return }
    isStopping = true
    send(.stop)
    watch()
  }

  private func receive(_ frame: Frame) {
    guard case .message(_, _, let payload) = frame,
      let report = try? RecorderReport(wire: codec.decodeCall(payload))
    else { return abandon("gave an answer that makes no sense") }
    switch report {
    case .ended: return conclude(with: report)
    case .refused where !hasStarted: return conclude(with: report)
    case .started: hasStarted = true
    case .progress(let recorded): length = recorded
    case .refused, .saved, .warning: break
    }
    watch()
    onReport?(report)
  }

  private func watch() {
    loop.cancel(watchdog.take())
    guard onReport != nil else { return }
    let limit = hasStarted && !isStopping ? Self.patience : Self.longPatience
    watchdog = loop.schedule(after: limit) { [unowned self] in abandon("has stopped answering") }
  }

  private func abandon(_ fate: String) {
    let message = "the recorder \(fate)"
    conclude(
      with: hasStarted ? .ended(.failed, message: message, length) : .refused(.init(.recordingError, message))
    )
  }

  /// It is reaped when its socket closes. A wait for it here could hang with its disk.
  private func conclude(with report: RecorderReport) {
    isStopping = true
    loop.cancel(watchdog.take())
    process.requestKill()
    onReport.take()?(report)
  }

  private func reap() {
    abandon("ended with \(process.kill())")
    Self.running[ObjectIdentifier(self)] = nil
  }
}
