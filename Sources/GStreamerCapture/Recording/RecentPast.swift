import BridgeProtocol
import Posix

/// Encodes frames into memory, and writes the last of them to a file when asked.
final class RecentPast: RecorderTask {
  private typealias Frame = RecentFrames<MediaBuffer>.Frame

  /// What GStreamer's structures take for each frame beside its bytes.
  private static let frameOverhead: Int = 512
  /// How long a save waits for the frames that are still in the encoder.
  private static let encodingTime: Duration = .seconds(1)

  let patience: Duration = .seconds(1)
  let length: Duration = .zero
  let isComplete: Bool = false

  private let daemon: DaemonLine
  private let bin: Bin
  private let video: VideoInput
  private let encoded: GObject
  private let origin: Instant = .now
  private let savesUnderWay: Locked<Int> = Locked(0)
  private var kept: RecentFrames<MediaBuffer>
  /// The encoded video's format, which holds what a decoder needs before its first frame.
  private var caps: String?
  private var lastFrameTime: Duration = .zero
  private var framesInEncoder: Int = 0

  init(_ job: RecorderJob, span: Duration, daemon: DaemonLine) throws(RecorderFault) {
    let head = VideoInput.description(for: job, encoders: try Encoders(for: job, withSound: false))
    self.daemon = daemon
    bin = try Bin("\(head) ! appsink name=encoded sync=false async=false enable-last-sample=false")
    video = try VideoInput(for: job, in: bin)
    encoded = try bin.element("encoded")
    kept = RecentFrames(span: span, maxBytes: RecorderJob.maxRecentBytes)
    try bin.play()
  }

  func take(_ frame: MediaBuffer, captured: Instant) throws {
    // The first frame may have been waiting in the ring.
    let time = max(captured - origin, lastFrameTime + .milliseconds(1))
    guard try video.push(frame, at: time, lasting: video.frameDuration) else { return }
    lastFrameTime = time
    framesInEncoder += 1
  }

  func obey(_ command: RecorderCommand) throws {
    guard case .save(let span) = command else { return }
    let file = try require(daemon.takeDescriptors(1).first, "a file")
    collect(waiting: Self.encodingTime)
    let frames = kept.newest(span)
    guard let caps, !frames.isEmpty else {
      return daemon.reporter.send(.refused(MethodError(.wrongState, "no frame has been kept yet")))
    }
    savesUnderWay.withLock { $0 += 1 }
    // Frames go on coming while a slow disk takes these.
    try startThread(named: "save") {
      [savesUnderWay, reporter = daemon.reporter, last = video.frameDuration] in
      do throws(RecorderFault) {
        reporter.send(.saved(try Self.write(frames, lastLasting: last, caps: caps, to: file)))
      } catch {
        reporter.send(.refused(error.refusal))
      }
      savesUnderWay.withLock { $0 -= 1 }
    }
  }

  func advance() throws {
    try bin.check()
    collect(waiting: .zero)
  }

  func finish() { _ = savesUnderWay.wait(until: .now + .seconds(60)) { $0 == 0 ? true : nil } }

  private func collect(waiting limit: Duration) {
    let nanoseconds = UInt64(limit.microseconds) * 1000
    while let sample = Gst.pullSample(encoded.handle, framesInEncoder > 0 ? nanoseconds : 0) {
      defer { Gst.release(sample) }
      framesInEncoder -= 1
      guard let buffer = Gst.sampleBuffer(sample).map(MediaBuffer.init(sharing:)) else { continue }
      if caps == nil { caps = Gst.sampleCaps(sample).flatMap { String(taking: Gst.capsText($0)) } }
      kept.append(
        Frame(
          payload: buffer, time: buffer.time, byteCount: buffer.byteCount + Self.frameOverhead,
          isKeyFrame: buffer.isKeyFrame))
    }
    // An encoder may skip frames to keep to its bitrate.
    if limit > .zero { framesInEncoder = 0 }
  }

  /// - Returns: The clip's length.
  private static func write(
    _ frames: [Frame], lastLasting duration: Duration, caps: String, to file: Descriptor
  )
    throws(RecorderFault) -> Duration
  {
    let movie = try MovieFile(file, tracks: ["appsrc name=clip format=time max-bytes=0 ! video/x-h264"])
    let source = try movie.bin.element("clip")
    source.set("caps", parsing: caps)
    try movie.bin.play()
    let start = frames[0].time
    for frame in frames { frame.payload.push(to: source, at: frame.time - start, lasting: duration) }
    _ = Gst.endStream(source.handle)
    try movie.finish()
    return frames[frames.count - 1].time - start + duration
  }
}
