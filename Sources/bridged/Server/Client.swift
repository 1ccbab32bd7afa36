import BridgeProtocol
import CameraHost
import Items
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
  var reporter: DetectionReporter<CapturedFrame> = DetectionReporter()
  /// The camera that it has started, or is starting.
  private(set) var session: CameraSession?
  /// The camera that it was the last to leave, whose device may still be open.
  weak var closingSession: CameraSession?
  /// The size of the last texture that it had.
  var previewSize: PixelSize = PixelSize(width: 1920, height: 1080)
  var picturesInProgress: Int = 0
  /// Set once it has said `hello`.
  var heartbeat: Heartbeat?

  /// Whether it has a camera, or a call that is not yet answered.
  var isWaiting: Bool { session != nil || link.isPaused || picturesInProgress > 0 }

  private let keptFrames: KeptFrames
  private var hints: HintReporter = HintReporter()
  private var items: ItemReporter = ItemReporter()
  /// Whether it has been told that scanning has stalled, and not yet that it is back.
  private var knowsOfStall: Bool = false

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
    if session?.output != nil, keepsMemory { send(memory: reporter.tracker.memory(of: reporter.toldIDs)) }
    session = nil
    hints = HintReporter()
    knowsOfStall = false
    reporter = DetectionReporter(options: reporter.options)
  }

  /// Begins to report anew, but for the items in `tracker`.
  func restartReports(with options: ScanOptions, from tracker: ItemTracker) {
    reporter = DetectionReporter(options: options, tracker: tracker)
    items = ItemReporter()
    // Whatever memory the client holds is from before this start.
    if keepsMemory { send(memory: tracker.memory(of: reporter.toldIDs)) }
    optionsChanged()
  }

  func keptFrame(numbered number: Int) -> CapturedFrame? {
    keptFrames.frame(numbered: number, of: reportedFrames)
  }

  /// The frame that `takePicture` has been told to hold.
  var heldFrame: CapturedFrame? { keptFrames.newest(of: heldFrames) }

  func hold(_ frame: CapturedFrame) { keptFrames.keep(frame, for: heldFrames, atMost: 1) }

  func forgetFrames() {
    for owner in [reportedFrames, heldFrames] { keptFrames.trim(owner, to: 0) }
  }

  /// Acts on a change of `reporter.options`.
  func optionsChanged() {
    if !reporter.options.isScanning || !reporter.options.wantsHints { clearHints() }
    if !reporter.options.followsItems, items.clearPlaces() { send(.items([]), replacing: .items) }
    session?.optionsChanged()
  }

  /// Sends what this client wants to know of a scan.
  func report(_ scan: ScanResult, of frame: CapturedFrame?, numbers: inout ItemNumbers) -> Sequel {
    let options = reporter.options
    if let changed = hints.report(scan, options: options) { send(.hints(changed), replacing: .hints) }
    guard options.isScanning else { return .goOn }
    let reports = reporter.report(scan, of: frame, numbers: &numbers)
    let isLast = options.stopsAfterFirst && reports?.isEmpty == false
    let memory =
      keepsMemory ? items.memory(of: reporter.toldIDs, in: reporter.tracker, at: scan.captured) : nil
    if let reports {
      send(reports, with: memory, isReplaceable: options.report == .continuous && !isLast)
    } else if let memory {
      send(memory: memory)
    }
    if options.followsItems, let places = items.places(of: reporter.toldIDs, in: reporter.tracker) {
      send(.items(places), replacing: .items)
    }
    return isLast ? .stop : .goOn
  }

  /// Withdraws the codes and hints of a camera that is lost.
  func loseView() {
    knowsOfStall = false
    if reporter.loseView() { send(.event(.barcodes([])), replacing: .barcodes) }
    clearHints()
  }

  /// To a client that scans, a scanner that has stalled is as bad as a lost camera, and is told as one.
  func note(stall: String?) {
    let stall = reporter.options.isScanning ? stall : nil
    guard (stall != nil) != knowsOfStall else { return }
    send(.event(stall.map(BridgeEvent.cameraLost) ?? .cameraBack))
    if stall != nil { loseView() }
    knowsOfStall = stall != nil
  }

  /// A notice with a topic gives way to the next on that topic, if the client is too slow for both.
  func send(_ notice: BridgeNotice, replacing topic: Outbox.Topic? = nil) {
    send(notice.call, replacing: topic)
  }

  func send(_ call: MethodCall, replacing topic: Outbox.Topic?) {
    link.send(Self.message(call), replacing: topic)
  }

  private var reportedFrames: KeptFrames.Owner { ObjectIdentifier(self) }
  private var heldFrames: KeptFrames.Owner { ObjectIdentifier(link) }
  private var keepsMemory: Bool { heartbeat != nil && reporter.options.report == .once }

  private func send(
    _ reports: [DetectionReporter<CapturedFrame>.Report], with memory: [UInt8]?, isReplaceable: Bool
  ) {
    let limit = KeptFrames.limit(for: reporter.options.report)
    for frame in reports.compactMap(\.frame) { keptFrames.keep(frame, for: reportedFrames, atMost: limit) }
    let list = BridgeEvent.detection(of: .list(reports.map(\.wire)))
    guard let memory else { return send(list, replacing: isReplaceable ? .barcodes : nil) }
    // A client that had the list without the memory would be told again by the next daemon.
    link.send(Self.message(list), with: Self.message(Greeting.call(memory: memory)), replacing: .memory)
  }

  private func send(memory: [UInt8]) { send(Greeting.call(memory: memory), replacing: .memory) }

  private static func message(_ call: MethodCall) -> Frame {
    .message(id: 0, channel: Channel.scan, payload: codec.encode(call))
  }

  private func clearHints() {
    if hints.clear() { send(.hints([]), replacing: .hints) }
  }
}

/// The codec of every link in the daemon.
let codec: StandardMethodCodec = StandardMethodCodec()
