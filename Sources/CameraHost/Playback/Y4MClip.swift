import Pixels
import Posix

/// Plays a YUV4MPEG2 file in a loop.
package final class Y4MClip: Playback {
  private let path: String
  private let reader: Y4MReader

  package var size: PixelSize { reader.header.size }
  package var framesPerSecond: Double { reader.framesPerSecond }

  package init(path: String) throws(CameraError) {
    self.path = path
    reader = try Y4MReader(CameraError.wrapping(Descriptor.open(path), path: path), path: path)
    try withNextFrame { _ in }
    reader.rewind()
  }

  package func withNextFrame(_ body: (RawFrame) -> Void) throws(CameraError) {
    var frame = try reader.readWholeFrame()
    if frame == nil {
      reader.rewind()
      frame = try reader.readWholeFrame()
    }
    guard let frame else { throw .failed("\(path) holds no whole frame") }
    body(frame)
  }
}
