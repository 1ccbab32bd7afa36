import BridgeProtocol
import CameraHost
import Posix

/// One open camera with its scanner and the clients that share it. It closes with the last of them.
@MainActor
final class CameraSession {
  /// Gets the texture id once the camera runs.
  typealias Joined = (Result<Int, CameraError>) -> Void

  let source: CameraSource
  let textureID: Int
  /// Nil until the camera has started.
  private(set) var output: CameraOutput?
  private(set) var isClosing: Bool = false

  var status: DaemonStatus.Camera {
    DaemonStatus.Camera(
      path: source.path, state: output == nil ? .starting : lossReason == nil ? .running : .lost,
      clients: clients.count, activity: counters.activity)
  }

  private let counters: Counters = Counters(partOf: .daemon)
  private let scanner: LiveScanner
  private var camera: Camera?
  private var clients: [Client] = []
  private var starting: [Joined] = []
  private var closeHandlers: [() -> Void] = []
  private var lossReason: String?

  init(source: CameraSource, settings: CameraSettings, textureID: Int, loop: EventLoop) throws(SystemError) {
    self.source = source
    self.textureID = textureID
    scanner = LiveScanner(counters: counters, loop: loop)
    camera = try Camera(source: source, settings: settings) { [self] event in loop.post { self.handle(event) }
    }
    scanner.formats = { [unowned self] in
      clients.reduce([]) { $0.union($1.reporter.options.filter.scannedFormats) }
    }
    scanner.onScan = { [unowned self] in report($0) }
  }

  func add(_ client: Client, then joined: @escaping Joined) {
    if client.session !== self { clients.append(client) }
    client.session = self
    guard let output else { return starting.append(joined) }
    client.previewSize = output.size
    joined(.success(textureID))
    if let lossReason { client.send(.cameraLost(reason: lossReason)) }
  }

  /// `released` runs once the device is closed, or at once if others still use it.
  func remove(_ client: Client, then released: @escaping () -> Void = {}) {
    clients.removeAll { $0 === client }
    client.session = nil
    guard clients.isEmpty else { return released() }
    isClosing = true
    scanner.stop()
    camera?.stop()
    whenClosed(released)
  }

  func whenClosed(_ handler: @escaping () -> Void) { closeHandlers.append(handler) }

  private func handle(_ event: Camera.Event) {
    switch event {
    case .started(let output):
      trace("opened \(source.path) at \(output.size)")
      adopt(output)
      finishStarting(.success(textureID))
    case .published(let frame):
      counters.count(.captured)
      scanner.framePublished(frame)
    case .dropped: counters.count(.dropped)
    case .resized(let output):
      adopt(output)
      broadcast(.cameraResized(width: output.size.width, height: output.size.height))
    case .lost(let error):
      let reason = error == .missing ? "\(source.path) has gone; plug it in again" : error.description
      log("lost \(source.id): \(reason)")
      lossReason = reason
      broadcast(.cameraLost(reason: reason))
      for client in clients where client.reporter.clearView() {
        client.send(.barcodes([]), isReplaceable: true)
      }
    case .back:
      log("\(source.id) is back")
      lossReason = nil
      broadcast(.cameraBack)
    case .closed(let error):
      trace(error.map { "cannot open \(source.path): \($0)" } ?? "closed \(source.path)")
      scanner.stop()
      for client in clients { client.session = nil }
      (clients, output, camera, isClosing) = ([], nil, nil, true)
      for handler in closeHandlers { handler() }
      closeHandlers = []
      finishStarting(.failure(error ?? .failed("the camera was stopped")))
    }
  }

  private func adopt(_ output: CameraOutput) {
    self.output = output
    for client in clients { client.previewSize = output.size }
    if !isClosing { scanner.read(output.luma) }
  }

  private func finishStarting(_ result: Result<Int, CameraError>) {
    for joined in starting { joined(result) }
    starting = []
  }

  private func broadcast(_ event: BridgeEvent) {
    for client in clients { client.send(event) }
  }

  private func report(_ scan: ScanResult) {
    guard lossReason == nil else { return }
    for client in clients {
      guard let barcodes = client.reporter.report(scan) else { continue }
      let options = client.reporter.options
      let isLast = options.stopsAfterFirst && !barcodes.isEmpty
      client.send(.barcodes(barcodes), isReplaceable: options.report == .continuous && !isLast)
      if isLast { remove(client) }
    }
  }
}
