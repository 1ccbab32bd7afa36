import BridgeProtocol
import Posix
import TextureSink

/// Keeps a worker scanning a camera's newest frame. Frames that arrive during a scan are skipped,
/// and a worker that dies or hangs is replaced.
@MainActor
final class LiveScanner {
  /// A scan that takes longer has hung. The limit doubles after each, so a slow machine gets through.
  private static let timeLimits: ClosedRange<Duration> = .seconds(3)...(.seconds(60))
  /// The pause before a restart doubles while workers keep dying young.
  private static let restartDelays: ClosedRange<Duration> = .milliseconds(20)...(.seconds(2))
  private static let healthyAge: Duration = .seconds(10)

  /// What the clients that scan want of the next frame.
  var request: () -> WorkerRequest = { WorkerRequest(serving: []) }
  var onStallChange: () -> Void = {}
  var onScan: (ScanResult) -> Void = { _ in }
  /// Gets the oldest frame that the scan now starting can be of.
  var onScanStart: (UInt64) -> Void = { _ in }
  /// While false, no worker is started and frames pass unscanned.
  var isWanted: Bool = false { didSet { advance() } }
  /// Set while frames wait and no scan ends: why.
  private(set) var stall: String? { didSet { if stall != oldValue { onStallChange() } } }

  private let loop: EventLoop
  private let counters: Counters
  private var ring: RingWriter?
  private var worker: WorkerHandle?
  private var isAttached: Bool = false
  private var handledFrame: UInt64 = 0
  private var timeLimit: Duration = timeLimits.lowerBound
  private var restartDelay: Duration = restartDelays.lowerBound
  private var restartTimer: EventLoop.Token?
  private var stallTimer: EventLoop.Token?
  /// What became of the last worker, if no scan has ended since.
  private var lastDeath: String?
  private var workerStarted: Instant = .now

  init(counters: Counters, loop: EventLoop) {
    self.counters = counters
    self.loop = loop
  }

  /// Scans this ring from now on.
  func read(_ luma: RingWriter) {
    if ring !== luma { (ring, isAttached) = (luma, false) }
    advance()
  }

  func framePublished() { advance() }

  func stop() {
    loop.cancel(restartTimer)
    loop.cancel(stallTimer)
    worker?.kill()
    (ring, worker) = (nil, nil)
  }

  /// Takes the next step that is due: start a worker, attach it, or have it scan.
  private func advance() {
    guard let ring else { return }
    let newestFrame = ring.latestFrame
    guard isWanted else {
      // What the frame shows may have left by the time that scanning is wanted again.
      handledFrame = max(handledFrame, newestFrame)
      return endStall()
    }
    if newestFrame > handledFrame { watchForStall() }
    guard restartTimer == nil, worker?.isBusy != true else { return }
    do {
      let worker = try worker ?? startWorker()
      if !isAttached {
        let descriptors = try ring.addReader().descriptors
        isAttached = true
        worker.send(MethodCall(WorkerMethod.attach.rawValue), descriptors: descriptors, limit: timeLimit) {
          [unowned self] _ in advance()
        }
      } else if newestFrame > handledFrame {
        // Counted as handled already, so that a frame that kills the worker is not tried again.
        handledFrame = newestFrame
        onScanStart(newestFrame)
        let request = request()
        let call = MethodCall(WorkerMethod.scanFrame.rawValue, request.wire)
        worker.send(call, limit: timeLimit) { [unowned self] in finish($0, answering: request) }
      }
    } catch {
      restart(because: "could not start: \(error)")
    }
  }

  private func finish(_ response: MethodResponse, answering request: WorkerRequest) {
    if case .success(let value) = response,
      let scan = try? ScanResult(wire: value, answering: request.lookouts)
    {
      lastDeath = nil
      endStall()
      handledFrame = max(handledFrame, scan.frame)
      counters.count(.scanned(latency: .now - scan.captured))
      onScan(scan)
    }
    advance()
  }

  private func watchForStall() {
    guard stallTimer == nil else { return }
    let due = Instant.now + Greeting.longestSilence
    stallTimer = loop.schedule(after: Greeting.longestSilence) { [unowned self] in
      guard Instant.now - due < Greeting.heartbeatInterval else {
        // The daemon itself was suspended, which is not the worker's fault.
        stallTimer = nil
        return watchForStall()
      }
      stall =
        "nothing is being scanned: the scan worker \(lastDeath ?? "gives no answer"); see `bridged doctor`"
    }
  }

  private func endStall() {
    loop.cancel(stallTimer.take())
    stall = nil
  }

  private func startWorker() throws(SystemError) -> WorkerHandle {
    let started = try WorkerHandle(loop: loop) { [unowned self] death in
      if case .hung = death { timeLimit = min(timeLimit * 2, Self.timeLimits.upperBound) }
      if Instant.now - workerStarted > Self.healthyAge { restartDelay = Self.restartDelays.lowerBound }
      restart(because: "\(death)")
    }
    (worker, isAttached, workerStarted) = (started, false, .now)
    return started
  }

  private func restart(because reason: String) {
    counters.count(.workerRestart)
    lastDeath = reason
    let nextDelay = min(restartDelay * 2, Self.restartDelays.upperBound)
    // A scene that stays in view for a week must not fill the log.
    if nextDelay > restartDelay {
      let isLastLine = nextDelay == Self.restartDelays.upperBound
      log("the scan worker \(reason); starting another" + (isLastLine ? ", and from now on quietly" : ""))
    }
    worker?.kill()
    worker = nil
    restartTimer = loop.schedule(after: restartDelay) { [unowned self] in
      restartTimer = nil
      advance()
    }
    restartDelay = nextDelay
  }
}
