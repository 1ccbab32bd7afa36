import BridgeProtocol
import CameraHost
import GStreamerCapture
import Pixels
import Posix

/// The frames for one recorder. They keep their size, and follow the client from camera to camera.
@MainActor
final class VideoFeed {
  /// H.264's smallest block, and the most that decoders commonly take.
  private static let sides: ClosedRange<Int> = 16...4096
  /// 2.8 Mbit/s at 720p30 and 6.2 at 1080p30, at which a webcam's picture loses little.
  private static let bitsPerPixel: Double = 0.1
  /// Small pictures need more for each pixel.
  private static let leastUsualBitrate: Int = 500_000

  let size: PixelSize
  let sink: VideoSink

  private let framesPerSecond: Double
  private weak var camera: FrameSinks?

  init(_ options: VideoOptions, of format: StreamFormat) throws(MethodError) {
    func side(_ length: Int) -> Int { max(Self.sides.lowerBound, length / 2 * 2) }
    let fitted = format.size.fitted(
      maxWidth: min(options.maxWidth ?? .max, Self.sides.upperBound),
      maxHeight: min(options.maxHeight ?? .max, Self.sides.upperBound))
    size = PixelSize(width: side(fitted.width), height: side(fitted.height))
    framesPerSecond = min(options.framesPerSecond ?? .infinity, format.framesPerSecond)
    do {
      sink = try VideoSink(
        size: size, maxFramesPerSecond: options.framesPerSecond, isMirrored: options.isMirrored)
    } catch {
      throw MethodError(.limitExceeded, "the daemon \(error)")
    }
  }

  var usualBitrate: Int {
    max(Self.leastUsualBitrate, Int(Double(size.area) * framesPerSecond * Self.bitsPerPixel))
  }

  var sizeWire: ChannelValue { ["width": ChannelValue(size.width), "height": ChannelValue(size.height)] }

  /// Takes frames from this camera in place of the last, or from none.
  func follow(_ session: CameraSession?) {
    guard camera !== session?.sinks else { return }
    camera?.remove(sink)
    camera = session?.sinks
    // This sink has nothing to prepare, and so cannot fail to.
    try? camera?.add(sink)
  }

  /// Starts a recorder that reads these frames.
  func startRecorder(
    for purpose: RecorderJob.Purpose, bitrate: Int, file: OutputFile? = nil, loop: EventLoop,
    onReport: @escaping (RecorderReport) -> Void
  ) throws(MethodError) -> RecorderProcess {
    var descriptors: [Descriptor]
    do {
      descriptors = try sink.ring.addReader().descriptors
    } catch {
      throw MethodError(.limitExceeded, "\(error)")
    }
    if let file { descriptors.append(file.descriptor) }
    let job = RecorderJob(
      size: size, framesPerSecond: framesPerSecond, videoBitrate: bitrate, purpose: purpose)
    return try RecorderProcess(job, descriptors: descriptors, loop: loop, onReport: onReport)
  }

  func summary(of file: OutputFile, _ reason: RecordingSummary.Reason, message: String?, length: Duration)
    -> RecordingSummary
  {
    RecordingSummary(
      reason: reason, message: message, duration: length, byteCount: file.byteCount, width: size.width,
      height: size.height)
  }
}
