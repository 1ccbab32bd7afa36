import Pixels
import Posix

/// Where raw frames enter a pipeline, on their way to the encoder.
final class VideoInput {
  /// A clip of the recent past, and a player that seeks, can begin only at a key frame.
  static let keyFrameInterval: Duration = .seconds(1)

  private static let name: String = "frames"
  /// Beyond this many waiting frames, an encoder that is too slow loses frames, and not time or memory.
  private static let maxBacklog: Int = 6
  /// An encoder that takes no frame for this long has hung, or the disk behind it has.
  private static let stallTime: Duration = .seconds(20)
  /// Only the last frame's own duration counts, since each other one lasts until the next.
  private static let longestFrame: Duration = .milliseconds(100)

  let frameDuration: Duration

  private let source: GObject
  private let encoderOutput: GObject
  private let maxBacklogBytes: UInt64
  private var nextKeyFrame: Duration = .zero
  private var fullSince: Instant?

  /// The start of the pipeline's description, up to encoded video.
  static func description(for job: RecorderJob, encoders: Encoders) -> String {
    let thousandths = Int((job.framesPerSecond * 1000).rounded())
    let caps =
      "video/x-raw,format=I420,width=\(job.size.width),height=\(job.size.height),framerate=\(thousandths)/1000,"
      + "pixel-aspect-ratio=1/1,interlace-mode=progressive,colorimetry=bt601"
    return "appsrc name=\(name) format=time max-bytes=0 caps=\"\(caps)\" ! \(encoders.video)"
  }

  init(for job: RecorderJob, in bin: Bin) throws(RecorderFault) {
    source = try bin.element(Self.name)
    guard let pad = GObject(Gst.pad(try bin.element(Encoders.videoName).handle, "src")) else {
      throw .failed("the encoder has no output")
    }
    encoderOutput = pad
    maxBacklogBytes = UInt64(Self.maxBacklog * VideoView.byteCount(for: job.size))
    frameDuration = min(.seconds(1 / job.framesPerSecond), Self.longestFrame)
  }

  /// - Returns: False if the encoder is too far behind to take it.
  @discardableResult
  func push(_ frame: MediaBuffer, at time: Duration, lasting duration: Duration) throws(RecorderFault) -> Bool
  {
    guard Gst.queuedBytes(source.handle) < maxBacklogBytes else {
      let since = fullSince ?? .now
      fullSince = since
      guard Instant.now - since < Self.stallTime else { throw .failed("the encoder or the disk has stalled") }
      return false
    }
    fullSince = nil
    if time >= nextKeyFrame {
      _ = Gst.sendEvent(encoderOutput.handle, Gst.keyFrameRequest(Gst.noTime, 0, 0))
      nextKeyFrame = time + Self.keyFrameInterval - frameDuration / 2
    }
    frame.push(to: source, at: time, lasting: duration)
    return true
  }

  func end() { _ = Gst.endStream(source.handle) }
}
