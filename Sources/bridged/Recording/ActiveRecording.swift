import BridgeProtocol
import GStreamerCapture

/// One recording, from the call that starts it until its file is finished.
@MainActor
final class ActiveRecording {
  /// Clear speech and tolerable music, in stereo.
  private static let usualAudioBitrate: Int = 96000

  let feed: VideoFeed
  var onWarning: (String) -> Void = { _ in }
  /// Gets nil if it never started.
  var onEnd: (RecordingSummary?) -> Void = { _ in }

  private let file: OutputFile
  private var recorder: RecorderProcess?
  private var startReply: Client.Reply?
  /// Why the daemon has told the recorder to stop.
  private var ending: (reason: RecordingSummary.Reason, message: String?)?

  /// Unless it throws, it answers `reply` when the recorder has started or failed to.
  init(_ options: RecordingOptions, feed: VideoFeed, file: OutputFile, loop: EventLoop, reply: Client.Reply)
    throws(MethodError)
  {
    self.feed = feed
    self.file = file
    let audioBitrate = options.hasAudio ? options.audioBitrate ?? Self.usualAudioBitrate : nil
    // The recorder holds this object until its last report, which may come after the client has gone.
    recorder = try feed.startRecorder(
      for: .recording(audioBitrate: audioBitrate, maxDuration: options.maxDuration),
      bitrate: options.video.bitrate ?? feed.usualBitrate, file: file, loop: loop
    ) { [self] in handle($0) }
    startReply = reply.holdingLaterCalls()
  }

  func setPaused(_ isPaused: Bool) {
    feed.sink.setPaused(isPaused)
    recorder?.send(isPaused ? .pause : .resume)
  }

  /// Has the file finished. `onEnd` follows. Of several reasons, the first counts.
  func end(_ reason: RecordingSummary.Reason, message: String? = nil) {
    ending = ending ?? (reason, message)
    recorder?.stop()
  }

  private func handle(_ report: RecorderReport) {
    switch report {
    case .started:
      startReply.take()?.succeed(feed.sizeWire)
    case .warning(let message):
      onWarning(message)
    case .refused(let error):
      close(with: nil)
      startReply.take()?.fail(error)
    case .ended(let reason, let message, let length):
      let cause = (reason == .stopped ? ending : nil) ?? (reason, message)
      if let message = cause.message { log("a recording has ended: \(message)") }
      close(with: feed.summary(of: file, cause.reason, message: cause.message, length: length))
    case .progress, .saved:
      break
    }
  }

  private func close(with summary: RecordingSummary?) {
    feed.follow(nil)
    recorder = nil
    onEnd(summary)
  }
}
