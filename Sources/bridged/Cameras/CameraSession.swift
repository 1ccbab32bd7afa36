import BridgeProtocol
import CameraHost
import Items
import Posix

/// One open camera with its scanner and the clients that share it. It closes with the last of them.
///
///     starting ─▶ running ◀─▶ lost
///        │           └─────────┴─▶ closing ─▶ closed
///        └─▶ closing, or closed if the camera cannot open
@MainActor
final class CameraSession {
  /// Gets the texture id once the camera runs.
  typealias Joined = (Result<Int, CameraError>) -> Void

  enum State {
    case starting(waiting: [Joined])
    case running(CameraOutput)
    case lost(CameraOutput, reason: String)
    /// The last client has gone, and the capture thread still has the device.
    case closing
    case closed
  }

  let source: CameraSource
  let textureID: Int
  private(set) var state: State = .starting(waiting: [])
  var readers: ReaderShares = ReaderShares()

  /// Nil before the camera has started, and once it is closing.
  var output: CameraOutput? {
    switch state {
    case .running(let output), .lost(let output, _): output
    case .starting, .closing, .closed: nil
    }
  }

  var isClosing: Bool {
    switch state {
    case .closing, .closed: true
    case .starting, .running, .lost: false
    }
  }

  var status: DaemonStatus.Camera {
    let shown: DaemonStatus.Camera.State =
      switch state {
      case .starting: .starting
      case .lost: .lost
      case .running where scanner.stall != nil: .lost
      // The protocol has no name for the moment that closing takes.
      case .running, .closing, .closed: .running
      }
    return DaemonStatus.Camera(
      path: source.path, state: shown, clients: clients.count, activity: counters.activity)
  }

  private let counters: Counters = Counters(partOf: .daemon)
  private let scanner: LiveScanner
  private var camera: Camera?
  private var clients: [Client] = []
  private var itemNumbers: ItemNumbers = ItemNumbers()
  private var closeObservers: [() -> Void] = []
  /// The last scan, if it found no code. It stands for the frames that the camera finds unchanged.
  private var emptyView: ScanResult?

  init(source: CameraSource, settings: CameraSettings, textureID: Int, loop: EventLoop) throws(SystemError) {
    self.source = source
    self.textureID = textureID
    scanner = LiveScanner(counters: counters, loop: loop)
    camera = try Camera(source: source, settings: settings) { [self] event in loop.post { self.handle(event) }
    }
    scanner.request = { [unowned self] in
      let scanning = clients.map(\.reporter).filter(\.options.isScanning)
      return WorkerRequest(
        serving: scanning.map(\.options.filter), lookouts: scanning.flatMap(\.tracker.lookouts))
    }
    scanner.onStallChange = { [unowned self] in tellStall() }
    scanner.onScanStart = { [unowned self] in output?.history.forgetFrames(before: $0) }
    scanner.onScan = { [unowned self] in finish($0) }
  }

  func add(_ client: Client, then joined: @escaping Joined) {
    guard !isClosing else { return joined(.failure(Self.stopped)) }
    if client.session !== self {
      clients.append(client)
      client.enter(self)
    }
    if case .starting(let waiting) = state { state = .starting(waiting: waiting + [joined]) }
    guard let output else { return }
    client.previewSize = output.size
    joined(.success(textureID))
    if case .lost(_, let reason) = state { client.send(.event(.cameraLost(reason: reason))) }
  }

  func remove(_ client: Client) {
    clients.removeAll { $0 === client }
    client.leaveSession()
    guard clients.isEmpty else { return optionsChanged() }
    client.closingSession = self
    let waiting = wind(downTo: .closing)
    camera?.stop()
    for joined in waiting { joined(.failure(Self.stopped)) }
  }

  /// Runs `observer` once the device is closed, which may be at once.
  func whenClosed(_ observer: @escaping () -> Void) {
    if case .closed = state { observer() } else { closeObservers.append(observer) }
  }

  /// Scans afresh, or not at all, as the clients' options now say.
  func optionsChanged() {
    guard let output else { return }
    let isScanning = clients.contains(where: \.reporter.options.isScanning)
    output.demand.restart(isScanning: isScanning)
    scanner.isWanted = isScanning
    tellStall()
  }

  private func tellStall() {
    guard case .running = state else { return }
    for client in clients { client.note(stall: scanner.stall) }
  }

  private static let stopped: CameraError = .failed("the camera was stopped")

  private func handle(_ event: Camera.Event) {
    switch (event, state) {
    case (.started(let output), .starting(let waiting)):
      trace("opened \(source.path) at \(output.size)")
      state = .running(output)
      for client in clients { client.previewSize = output.size }
      for joined in waiting { joined(.success(textureID)) }
      scanner.read(output.luma)
    case (.published, _):
      counters.count(.captured)
      scanner.framePublished()
      reportStillView()
    case (.dropped, _):
      counters.count(.dropped)
    case (.resized(let output), .running):
      state = .running(output)
      announceResize(to: output)
    case (.resized(let output), .lost(_, let reason)):
      state = .lost(output, reason: reason)
      announceResize(to: output)
    case (.lost(let error), .running(let output)):
      lose(output, to: error)
    case (.back, .lost(let output, _)):
      log("\(source.id) is back")
      state = .running(output)
      broadcast(.cameraBack)
      optionsChanged()
    case (.closed(let error), _):
      close(after: error)
    case (.started, _), (.resized, _), (.lost, _), (.back, _):
      // The capture thread had not yet heard that the session is closing.
      break
    }
  }

  private func announceResize(to output: CameraOutput) {
    for client in clients { client.previewSize = output.size }
    scanner.read(output.luma)
    broadcast(.cameraResized(width: output.size.width, height: output.size.height))
  }

  private func lose(_ output: CameraOutput, to error: CameraError) {
    let reason = error == .missing ? "\(source.path) has gone; plug it in again" : error.description
    log("lost \(source.id): \(reason)")
    state = .lost(output, reason: reason)
    output.history.cancelWaits()
    broadcast(.cameraLost(reason: reason))
    for client in clients { client.loseView() }
  }

  private func close(after error: CameraError?) {
    trace(error.map { "cannot open \(source.path): \($0)" } ?? "closed \(source.path)")
    let waiting = wind(downTo: .closed)
    for client in clients { client.leaveSession() }
    clients = []
    camera = nil
    for observer in closeObservers { observer() }
    closeObservers = []
    for joined in waiting { joined(.failure(error ?? Self.stopped)) }
  }

  /// Ends scanning and every wait for a frame. Returns those who still waited for the camera to start.
  private func wind(downTo end: State) -> [Joined] {
    defer { state = end }
    scanner.stop()
    output?.history.cancelWaits()
    guard case .starting(let waiting) = state else { return [] }
    return waiting
  }

  private func broadcast(_ event: BridgeEvent) {
    for client in clients { client.send(.event(event)) }
  }

  private func finish(_ scan: ScanResult) {
    let hasCodes = !scan.barcodes.isEmpty || scan.glimpses.values.contains { $0 != .covered }
    emptyView = hasCodes ? nil : scan
    output?.demand.noteScan(foundCodes: hasCodes)
    report(scan)
  }

  /// Keeps time out of view counting while the scanner rests.
  private func reportStillView() {
    guard let moment = output?.demand.takeStillMoment(), var scan = emptyView, moment > scan.captured else {
      return
    }
    scan.captured = moment
    if scan.sceneShift != nil { scan.sceneShift = .zero }
    report(scan)
  }

  private func report(_ scan: ScanResult) {
    guard case .running(let output) = state else { return }
    let frame = output.history.frame(numbered: scan.frame)
    itemNumbers.beginFrame()
    for client in clients where client.report(scan, of: frame, numbers: &itemNumbers) == .stop {
      client.send(.cameraStopped)
      remove(client)
    }
  }
}
