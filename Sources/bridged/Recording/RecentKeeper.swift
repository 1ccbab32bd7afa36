import BridgeProtocol
import GStreamerCapture

/// Keeps a recorder holding the last seconds of a client's camera, and replaces one that dies.
@MainActor
final class RecentKeeper {
  /// In seconds.
  static let spans: ClosedRange<Double> = 1...300

  private static let restartDelay: Duration = .seconds(2)

  let feed: VideoFeed
  let span: Duration
  var onWarning: (String) -> Void = { _ in }
  /// Called if the first recorder does not start.
  var onRefusal: () -> Void = {}

  private let bitrate: Int
  private let loop: EventLoop
  private var recorder: RecorderProcess?
  private var restartTimer: EventLoop.Token?
  private var startReply: Client.Reply?
  private var saving: (file: OutputFile, reply: Client.Reply)?
  private var isWanted: Bool = true
  /// Whether a recorder has started, and has not ended.
  private var isKeeping: Bool = false

  /// Unless it throws, it answers `reply` when the recorder has started or failed to.
  init(seconds: Double, bitrate wanted: Int?, feed: VideoFeed, loop: EventLoop, reply: Client.Reply)
    throws(MethodError)
  {
    // A second more is kept, back to a key frame.
    let highestBitrate = Int(Double(RecorderJob.maxRecentBytes) * 8 / (seconds + 1))
    bitrate = wanted ?? min(feed.usualBitrate, highestBitrate)
    guard bitrate <= highestBitrate else {
      throw MethodError(
        .limitExceeded,
        "that is over \(RecorderJob.maxRecentBytes >> 20) MiB of video; "
          + "keep fewer seconds, or lower videoBitrate to \(highestBitrate)")
    }
    self.feed = feed
    self.loop = loop
    span = .seconds(seconds)
    try startRecorder()
    startReply = reply.holdingLaterCalls()
  }

  func save(_ wanted: Duration, to file: OutputFile, reply: Client.Reply) throws(MethodError) {
    guard isKeeping else { throw MethodError(.wrongState, "nothing is kept, as the recorder has just died") }
    saving = (file, reply.holdingLaterCalls())
    recorder?.send(.save(wanted), descriptors: [file.descriptor])
  }

  /// A clip that is being saved is finished.
  func stop() {
    isWanted = false
    loop.cancel(restartTimer.take())
    feed.follow(nil)
    recorder?.stop()
  }

  private func startRecorder() throws(MethodError) {
    recorder = try feed.startRecorder(for: .recent(span), bitrate: bitrate, loop: loop) { [self] in handle($0)
    }
  }

  private func handle(_ report: RecorderReport) {
    switch report {
    case .started:
      isKeeping = true
      startReply.take()?.succeed(feed.sizeWire)
    case .saved(let length):
      guard let (file, reply) = saving.take() else { return }
      reply.succeed(feed.summary(of: file, .stopped, message: nil, length: length).wire)
    case .refused(let error) where isKeeping:
      saving.take()?.reply.fail(error)
    case .refused(let error):
      guard let reply = startReply.take() else { return restartSoon() }
      onRefusal()
      reply.fail(error)
    case .ended(_, let message, _):
      let cause = message ?? "the recorder has stopped"
      isKeeping = false
      saving.take()?.reply.fail(MethodError(.recordingError, cause))
      if isWanted { onWarning("the recent seconds are lost, and are being kept anew: \(cause)") }
      restartSoon()
    case .progress, .warning:
      break
    }
  }

  private func restartSoon() {
    recorder = nil
    guard isWanted else { return }
    restartTimer = loop.schedule(after: Self.restartDelay) { [self] in
      do throws(MethodError) { try startRecorder() } catch { restartSoon() }
    }
  }
}
