import CameraHost
import Pixels
import TextureSink

extension FramePublisher {
  /// A publisher that writes both colours and luma, and the reader of the colours.
  static func withPreviewAndScanner(size: PixelSize) throws -> (FramePublisher, RingReader) {
    let previews = PreviewSink()
    // No worker answers here. At this rate the publisher does not wait for one, and copies every frame.
    let publisher = try FramePublisher(
      sinks: FrameSinks([previews, ScanSink()]), sourceSize: size, orientation: .upright,
      framesPerSecond: 1000)
    return (publisher, try RingReader(previews.addReader()))
  }
}
