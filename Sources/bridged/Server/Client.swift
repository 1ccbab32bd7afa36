import BridgeProtocol
import CameraHost
import Pixels
import Posix

/// One connected program, with what it has asked for.
@MainActor
final class Client {
  /// Answers one call, now or later.
  @MainActor
  struct Reply {
    fileprivate let client: Client
    fileprivate let id: UInt32
    fileprivate var isHolding: Bool = false

    /// A reply before which the client's later calls do not run.
    func holdingLaterCalls() -> Reply {
      client.link.pause()
      return Reply(client: client, id: id, isHolding: true)
    }

    func succeed(_ result: ChannelValue = .null, descriptors: [Descriptor] = []) {
      send(.success(result), descriptors: descriptors)
    }

    func fail(_ error: MethodError) { send(.error(error)) }

    func finish(with result: Result<ChannelValue, MethodError>) {
      switch result {
      case .success(let value): succeed(value)
      case .failure(let error): fail(error)
      }
    }

    func send(_ response: MethodResponse, descriptors: [Descriptor] = []) {
      if id != 0 {
        client.link.send(.reply(id: id, payload: codec.encode(response)), descriptors: descriptors)
      }
      if isHolding { client.link.resume() }
    }
  }

  /// What becomes of the client's camera after a scan.
  enum Sequel { case goOn, stop }

  let link: Link
  /// For the log.
  let name: String
  var reporter: DetectionReporter = DetectionReporter()
  /// The camera that it has started, or is starting.
  private(set) var session: CameraSession?
  /// The camera that it was the last to leave, whose device may still be open.
  weak var closingSession: CameraSession?
  /// The size of the last texture that it had.
  var previewSize: PixelSize = PixelSize(width: 1920, height: 1080)
  var picturesInProgress: Int = 0

  private let keptFrames: KeptFrames
  private var hints: HintReporter = HintReporter()

  init(link: Link, name: String, keptFrames: KeptFrames) {
    self.link = link
    self.name = name
    self.keptFrames = keptFrames
  }

  func reply(to id: UInt32) -> Reply { Reply(client: self, id: id) }

  func enter(_ session: CameraSession) {
    self.session = session
    // Another camera's frames have the same numbers.
    forgetFrames()
  }

  func leaveSession() {
    session = nil
    hints = HintReporter()
    keptFrames.trim(ObjectIdentifier(self), to: 1)
  }

  func keptFrame(numbered number: Int) -> CapturedFrame? {
    keptFrames.frame(numbered: number, of: ObjectIdentifier(self))
  }

  func forgetFrames() { keptFrames.trim(ObjectIdentifier(self), to: 0) }

  /// Acts on a change of `reporter.options`.
  func optionsChanged() {
    if !reporter.options.isScanning || !reporter.options.wantsHints { clearHints() }
    session?.optionsChanged()
  }

  /// Sends what this client wants to know of a scan.
  func report(_ scan: ScanResult, of frame: CapturedFrame?) -> Sequel {
    let options = reporter.options
    if let changed = hints.report(scan, options: options) { send(.hints(changed), replacing: .hints) }
    guard let barcodes = reporter.report(scan) else { return .goOn }
    if let frame, !barcodes.isEmpty { keptFrames.keep(frame, for: ObjectIdentifier(self)) }
    let isLast = options.stopsAfterFirst && !barcodes.isEmpty
    let isReplaceable = options.report == .continuous && !isLast
    send(
      BridgeEvent.detection(of: scan.contents.wire(of: barcodes)), replacing: isReplaceable ? .barcodes : nil)
    return isLast ? .stop : .goOn
  }

  /// Withdraws the codes and hints of a camera that is lost.
  func loseView() {
    if reporter.loseView() { send(.event(.barcodes([])), replacing: .barcodes) }
    clearHints()
  }

  /// A notice with a topic gives way to the next on that topic, if the client is too slow for both.
  func send(_ notice: BridgeNotice, replacing topic: Outbox.Topic? = nil) {
    send(notice.call, replacing: topic)
  }

  private func send(_ call: MethodCall, replacing topic: Outbox.Topic?) {
    link.send(.message(id: 0, channel: Channel.scan, payload: codec.encode(call)), replacing: topic)
  }

  private func clearHints() {
    if hints.clear() { send(.hints([]), replacing: .hints) }
  }
}

/// The codec of every link in the daemon.
let codec: StandardMethodCodec = StandardMethodCodec()
