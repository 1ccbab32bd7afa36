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

  let link: Link
  /// For the log.
  let name: String
  let recorders: Recorders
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
  var hints: HintReporter = HintReporter()
  var items: ItemReporter = ItemReporter()
  /// Whether it has been told that scanning has stalled, and not yet that it is back.
  var knowsOfStall: Bool = false

  init(link: Link, name: String, keptFrames: KeptFrames, recorders: Recorders) {
    self.link = link
    self.name = name
    self.keptFrames = keptFrames
    self.recorders = recorders
    recorders.notify = { [weak self] in self?.send($0) }
  }

  func reply(to id: UInt32) -> Reply { Reply(client: self, id: id) }

  func enter(_ session: CameraSession) {
    self.session = session
    // Another camera's frames have the same numbers.
    forgetFrames()
  }

  func leaveSession() {
    endReports()
    recorders.follow(nil)
    session = nil
  }

  func keptFrame(numbered number: Int) -> CapturedFrame? {
    keptFrames.frame(numbered: number, of: reportedFrames)
  }

  /// The frame that `takePicture` has been told to hold.
  var heldFrame: CapturedFrame? { keptFrames.newest(of: heldFrames) }

  func keep(reported frame: CapturedFrame) {
    keptFrames.keep(frame, for: reportedFrames, atMost: KeptFrames.limit(for: reporter.options.report))
  }

  func hold(_ frame: CapturedFrame) { keptFrames.keep(frame, for: heldFrames, atMost: 1) }

  func forgetFrames() {
    for owner in [reportedFrames, heldFrames] { keptFrames.trim(owner, to: 0) }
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
  static func message(_ call: MethodCall) -> Frame {
    .message(id: 0, channel: Channel.scan, payload: codec.encode(call))
  }

}

/// The codec of every link in the daemon.
let codec: StandardMethodCodec = StandardMethodCodec()
