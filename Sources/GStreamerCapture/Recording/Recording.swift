import Pixels
import Posix

/// Writes frames and sound to a file, each at the time that it was captured, with the pauses cut out.
///
///     waiting ─▶ running ─▶ paused
///        ▲─────────────────────┘
final class Recording: RecorderTask {
  private enum Phase {
    /// For a frame that is captured from this moment on.
    case waiting(since: Instant)
    /// `origin` is the moment at which the file would have begun, had it had no pauses.
    case running(origin: Instant)
    case paused
  }

  /// A frame that has no successor is repeated this often, as during a change of camera. The muxer writes
  /// neither a frame nor the sound beside it until it has the next.
  private static let repeatInterval: Duration = .milliseconds(500)
  /// How much longer the successor is waited for.
  private static let repeatGrace: Duration = .milliseconds(100)

  let patience: Duration = .milliseconds(50)
  /// Where the last frame, or the last stretch between pauses, ends.
  private(set) var length: Duration = .zero

  private let file: MovieFile
  private let video: VideoInput
  private let sound: SoundInput?
  private let maxDuration: Duration?
  private var phase: Phase
  private var newestFrame: MediaBuffer
  /// Nil until a frame has been written.
  private var lastFrameTime: Duration?
  private var nextRepeat: Instant = .now

  init(
    _ job: RecorderJob, audioBitrate: Int?, maxDuration: Duration?, to descriptor: Descriptor,
    reporter: DaemonLine.Reporter
  ) throws {
    let encoders = try Encoders(for: job, withSound: audioBitrate != nil)
    var tracks = [VideoInput.description(for: job, encoders: encoders)]
    if let encoder = encoders.sound, let audioBitrate {
      tracks.append(SoundInput.description(encoder: encoder, bitrate: audioBitrate))
    }
    let file = try MovieFile(descriptor, tracks: tracks)
    self.file = file
    self.maxDuration = maxDuration
    video = try VideoInput(for: job, in: file.bin)
    sound = try encoders.sound.map { try SoundInput(in: file.bin, encoder: $0, reporter: reporter) }
    newestFrame = MediaBuffer(byteCount: VideoView.byteCount(for: job.size)) {
      VideoView($0.assumingMemoryBound(to: UInt8.self), size: job.size).fillWithBlack()
    }
    try file.bin.play()
    phase = .waiting(since: .now)
  }

  var isComplete: Bool {
    guard let maxDuration else { return false }
    return length >= maxDuration || origin.map { .now - $0 >= maxDuration + Self.repeatGrace } == true
  }

  private var origin: Instant? { if case .running(let origin) = phase { origin } else { nil } }

  func take(_ frame: MediaBuffer, captured: Instant) throws {
    newestFrame = frame
    if case .waiting(let since) = phase, captured >= since {
      phase = .running(origin: captured + (.zero - length))
    }
    guard let origin else { return }
    nextRepeat = .now + Self.repeatInterval + Self.repeatGrace
    try writeFrame(at: captured - origin)
  }

  func obey(_ command: RecorderCommand) throws {
    switch (command, phase) {
    case (.pause, .waiting), (.pause, .running):
      endStretch()
      sound?.advance(origin: origin, limit: maxDuration)
      sound?.close(at: length, limit: maxDuration)
      phase = .paused
    case (.resume, .paused):
      // The picture does not wait for the microphone, which can take seconds to open.
      try sound?.open()
      phase = .waiting(since: .now)
    default:
      break
    }
  }

  func advance() throws {
    try file.check()
    sound?.advance(origin: origin, limit: maxDuration)
    if case .waiting(let since) = phase, .now - since > Self.repeatInterval + Self.repeatGrace {
      // The camera is slow or still, and the sound must not wait for it.
      try take(newestFrame, captured: .now)
    }
    guard origin != nil, Instant.now >= nextRepeat, let lastFrameTime else { return }
    nextRepeat = nextRepeat + Self.repeatInterval
    try writeFrame(at: lastFrameTime + Self.repeatInterval)
  }

  func finish() throws {
    // A file with no frame does not play.
    if lastFrameTime == nil { try writeFrame(at: .zero) }
    let lastFrameEnd = length
    endStretch()
    // A frame that has stood for a while must last to the end.
    if length - lastFrameEnd >= video.frameDuration { try? writeFrame(at: length - video.frameDuration) }
    // The last frame's sound has yet to be heard.
    if let origin { sleepThread(for: (origin + length).remaining) }
    sound?.advance(origin: origin, limit: length)
    sound?.close(at: length, limit: length)
    sound?.end()
    video.end()
    try file.finish()
  }

  /// Makes the file as long as the time that has been recorded.
  private func endStretch() {
    if let origin { length = min(max(length, .now - origin), maxDuration ?? .seconds(Int32.max)) }
  }

  private func writeFrame(at time: Duration) throws(RecorderFault) {
    if let lastFrameTime, time <= lastFrameTime { return }
    let duration = min(video.frameDuration, maxDuration.map { $0 - time } ?? video.frameDuration)
    guard duration > .zero, try video.push(newestFrame, at: time, lasting: duration) else { return }
    lastFrameTime = time
    length = max(length, time + duration)
  }
}
