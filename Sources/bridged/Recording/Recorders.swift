import BridgeProtocol

/// One client's recording and recent past: it answers their methods, and has them follow the client's camera.
@MainActor
final class Recorders {
  /// After a change of camera has failed, the client has this long to go back or to try another.
  private static let changeTime: Duration = .seconds(10)

  var notify: (BridgeNotice) -> Void = { _ in }

  private let loop: EventLoop
  private let mayUseMicrophone: Bool
  private var recording: ActiveRecording?
  private var lastSummary: RecordingSummary?
  private var stopReply: Client.Reply?
  private var changeTimer: EventLoop.Token?
  private var recent: RecentKeeper?

  init(mayUseMicrophone: Bool, loop: EventLoop) {
    self.mayUseMicrophone = mayUseMicrophone
    self.loop = loop
  }

  func startRecording(_ value: ChannelValue, for client: Client, reply: Client.Reply) throws(MethodError) {
    let options = try RecordingOptions(Arguments(value, keys: RecordingOptions.keys))
    let file = try OutputFile(client.link.takeFile())
    guard recording == nil else {
      throw MethodError(.wrongState, "a recording runs; call stopRecording first")
    }
    guard mayUseMicrophone || !options.hasAudio else {
      throw MethodError(
        .permissionDenied, "only the daemon's own user may record sound, unless it has --share-microphone")
    }
    let started = try ActiveRecording(
      options, feed: makeFeed(options.video, for: client), file: file, loop: loop, reply: reply)
    started.onWarning = { [weak self] in self?.notify(.recordingWarning($0)) }
    started.onEnd = { [weak self] in self?.recordingEnded($0) }
    started.feed.follow(client.session)
    recording = started
    lastSummary = nil
  }

  func setPaused(_ isPaused: Bool) throws(MethodError) {
    guard let recording else { throw Self.notRecording }
    recording.setPaused(isPaused)
  }

  func stopRecording(reply: Client.Reply) throws(MethodError) {
    if let lastSummary { return reply.succeed(lastSummary.wire) }
    guard let recording else { throw Self.notRecording }
    stopReply = reply.holdingLaterCalls()
    recording.end(.stopped)
  }

  func keepRecent(_ value: ChannelValue, for client: Client, reply: Client.Reply) throws(MethodError) {
    guard value != .null else {
      recent.take()?.stop()
      return reply.succeed()
    }
    let arguments = try Arguments(value, keys: ["seconds"] + VideoOptions.keys)
    let options = try VideoOptions(arguments)
    guard let seconds = try arguments.number("seconds", in: RecentKeeper.spans) else {
      throw MethodError(.badArguments, "keepRecent needs seconds, or null in place of the map to turn it off")
    }
    let keeper = try RecentKeeper(
      seconds: seconds, bitrate: options.bitrate, feed: makeFeed(options, for: client), loop: loop,
      reply: reply)
    keeper.onWarning = { [weak self] in self?.notify(.recordingWarning($0)) }
    keeper.onRefusal = { [weak self] in self?.recent.take()?.stop() }
    keeper.feed.follow(client.session)
    recent?.stop()
    recent = keeper
  }

  func saveRecent(_ value: ChannelValue, for client: Client, reply: Client.Reply) throws(MethodError) {
    let seconds = try Arguments(value, keys: ["seconds"]).number("seconds", in: RecentKeeper.spans)
    let file = try OutputFile(client.link.takeFile())
    guard let recent else { throw MethodError(.wrongState, "nothing is kept; call keepRecent first") }
    try recent.save(seconds.map { .seconds($0) } ?? recent.span, to: file, reply: reply)
  }

  /// The client has started this camera or, with nil, has left its camera and may be changing to another.
  func follow(_ session: CameraSession?) {
    if session != nil { loop.cancel(changeTimer.take()) }
    recording?.feed.follow(session)
    recent?.feed.follow(session)
    if case .lost(_, let reason) = session?.state { cameraWasLost(reason) }
  }

  /// The client has no camera, since the one that it asked for did not start.
  func cameraDidNotStart() {
    guard recording != nil, changeTimer == nil else { return }
    changeTimer = loop.schedule(after: Self.changeTime) { [weak self] in self?.cameraWasStopped() }
  }

  func cameraWasStopped() { recording?.end(.cameraStopped) }

  func cameraWasLost(_ reason: String) { recording?.end(.cameraLost, message: reason) }

  /// Finishes the files of a client that has gone.
  func close() {
    recording?.end(.stopped)
    recent.take()?.stop()
  }

  private static let notRecording: MethodError = MethodError(.wrongState, "no recording runs")

  private func makeFeed(_ options: VideoOptions, for client: Client) throws(MethodError) -> VideoFeed {
    switch client.session?.state {
    case .running(let format): return try VideoFeed(options, of: format)
    case .lost(_, let reason): throw MethodError(.wrongState, "the camera is lost: \(reason)")
    default: throw MethodError(.wrongState, "no camera runs; call startCamera first")
    }
  }

  private func recordingEnded(_ summary: RecordingSummary?) {
    loop.cancel(changeTimer.take())
    recording = nil
    lastSummary = summary
    guard let summary else { return }
    if summary.reason != .stopped { notify(.recordingEnded(summary)) }
    stopReply.take()?.succeed(summary.wire)
  }
}
