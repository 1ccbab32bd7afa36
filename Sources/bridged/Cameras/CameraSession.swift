import BridgeProtocol
import CameraHost
import Items
import Posix

/// One open camera with its sinks and the clients that share it. It closes with the last of them.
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
    case running(StreamFormat)
    case lost(StreamFormat, reason: String)
    /// The last client has gone, and the capture thread still has the device.
    case closing
    case closed
  }

  let source: CameraSource
  let textureID: Int
  private(set) var state: State = .starting(waiting: [])
  let previews: PreviewSink = PreviewSink()
  let photos: PhotoSink = PhotoSink()
  /// Those two, and the scanner's and the recorders' while there are any.
  let sinks: FrameSinks
  var readers: ReaderShares = ReaderShares()

  /// Nil before the camera has started, and once it is closing.
  var format: StreamFormat? {
    switch state {
    case .running(let format), .lost(let format, _): format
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
      case .running where stall != nil: .lost
      // The protocol has no name for the moment that closing takes.
      case .running, .closing, .closed: .running
      }
    return DaemonStatus.Camera(
      path: source.path, state: shown, clients: clients.count, activity: counters.activity)
  }

  private let counters: Counters = Counters(partOf: .daemon)
  private let loop: EventLoop
  private var scanning: CameraScanning?
  /// Why there is no scanning, although a client wants it.
  private var scanningFault: String?
  private var camera: Camera?
  private var clients: [Client] = []
  private var itemNumbers: ItemNumbers = ItemNumbers()
  private var closeObservers: [() -> Void] = []

  private var stall: String? { scanningFault ?? scanning?.scanner.stall }

  /// - Parameter isScanned: Whether its first client scans, and so must not miss the first frame.
  init(source: CameraSource, settings: CameraSettings, isScanned: Bool, textureID: Int, loop: EventLoop)
    throws(SystemError)
  {
    self.source = source
    self.textureID = textureID
    self.loop = loop
    sinks = FrameSinks([previews, photos])
    if isScanned { scanning = try makeScanning() }
    camera = try Camera(source: source, settings: settings, sinks: sinks) { [self] event in
      loop.post { self.handle(event) }
    }
  }

  func add(_ client: Client, then joined: @escaping Joined) {
    guard !isClosing else { return joined(.failure(Self.stopped)) }
    if client.session !== self {
      clients.append(client)
      client.enter(self)
    }
    if case .starting(let waiting) = state { state = .starting(waiting: waiting + [joined]) }
    guard let format else { return }
    client.previewSize = format.size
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
    guard format != nil else { return }
    scanningFault = nil
    if clients.contains(where: \.reporter.options.isScanning) {
      startScanning()
    } else {
      scanning?.suspend()
    }
    tellStall()
  }

  private func startScanning() {
    do throws(SystemError) {
      if scanning == nil { scanning = try makeScanning() }
      try scanning?.restart()
    } catch {
      scanningFault = "nothing is being scanned: the daemon \(error)"
    }
  }

  private func makeScanning() throws(SystemError) -> CameraScanning {
    let made = try CameraScanning(among: sinks, counters: counters, loop: loop)
    made.scanner.request = { [unowned self] in
      let scanning = clients.map(\.reporter).filter(\.options.isScanning)
      return WorkerRequest(
        serving: scanning.map(\.options.filter), lookouts: scanning.flatMap(\.tracker.lookouts))
    }
    made.scanner.onStallChange = { [unowned self] in tellStall() }
    made.onScan = { [unowned self] in report($0, of: $1) }
    made.onExpiry = { [unowned self] in
      scanning.take()?.stop()
      CurrentProcess.returnFreedMemory()
    }
    return made
  }

  private func tellStall() {
    guard case .running = state else { return }
    for client in clients { client.note(stall: stall) }
  }

  private static let stopped: CameraError = .failed("the camera was stopped")

  private func handle(_ event: Camera.Event) {
    switch (event, state) {
    case (.started(let format), .starting(let waiting)):
      trace("opened \(source.path) at \(format.size)")
      state = .running(format)
      for client in clients { client.previewSize = format.size }
      for joined in waiting { joined(.success(textureID)) }
    case (.published, _):
      counters.count(.captured)
      if scanningFault != nil { optionsChanged() }
      scanning?.framePublished()
    case (.dropped, _):
      counters.count(.dropped)
    case (.resized(let format), .running):
      state = .running(format)
      announceResize(to: format)
    case (.resized(let format), .lost(_, let reason)):
      state = .lost(format, reason: reason)
      announceResize(to: format)
    case (.lost(let error), .running(let format)):
      lose(format, to: error)
    case (.back, .lost(let format, _)):
      log("\(source.id) is back")
      state = .running(format)
      broadcast(.cameraBack)
      optionsChanged()
    case (.closed(let error), _):
      close(after: error)
    case (.started, _), (.resized, _), (.lost, _), (.back, _):
      // The capture thread had not yet heard that the session is closing.
      break
    }
  }

  private func announceResize(to format: StreamFormat) {
    for client in clients { client.previewSize = format.size }
    scanning?.followRing()
    broadcast(.cameraResized(width: format.size.width, height: format.size.height))
  }

  private func lose(_ format: StreamFormat, to error: CameraError) {
    let reason = error == .missing ? "\(source.path) has gone; plug it in again" : error.description
    log("lost \(source.id): \(reason)")
    state = .lost(format, reason: reason)
    photos.cancelWaits()
    broadcast(.cameraLost(reason: reason))
    for client in clients {
      client.loseView()
      client.recorders.cameraWasLost(reason)
    }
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
    scanning?.stop()
    photos.cancelWaits()
    guard case .starting(let waiting) = state else { return [] }
    return waiting
  }

  private func broadcast(_ event: BridgeEvent) {
    for client in clients { client.send(.event(event)) }
  }

  private func report(_ scan: ScanResult, of frame: CapturedFrame?) {
    guard case .running = state else { return }
    itemNumbers.beginFrame()
    for client in clients where client.report(scan, of: frame, numbers: &itemNumbers) == .stop {
      client.send(.cameraStopped)
      client.recorders.cameraWasStopped()
      remove(client)
    }
  }
}
