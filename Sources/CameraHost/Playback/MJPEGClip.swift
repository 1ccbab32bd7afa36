import Pixels
import Posix

/// Plays the whole pictures of an MJPEG file in a loop.
package final class MJPEGClip: Playback {
  /// A block of 64 pixels takes two bits at the least.
  private static let maxPixelsPerByte: Int = 256

  private(set) var size: PixelSize = PixelSize(width: 0, height: 0)
  var framesPerSecond: Double { reader.framesPerSecond }

  private let path: String
  private let reader: MJPEGReader
  private let headers: JPEGDecoder = JPEGDecoder()

  /// Tests set `firstWindowBytes`, the size of the first read for each picture.
  package init(path: String, firstWindowBytes: Int? = nil) throws(CameraError) {
    self.path = path
    let file = try CameraError.wrapping(Descriptor.open(path), path: path)
    reader = MJPEGReader(file, path: path, firstWindowBytes: firstWindowBytes ?? MJPEGReader.usualWindowBytes)
    try withNextFrame { size = $0.size }
    reader.rewind()
  }

  package func withNextFrame(_ body: (RawFrame) -> Void) throws(CameraError) {
    var frame = try reader.firstPicture(wholeFrame)
    if frame == nil {
      reader.rewind()
      frame = try reader.firstPicture(wholeFrame)
    }
    guard let frame else { throw .failed("\(path) holds no whole JPEG frame") }
    body(frame)
  }

  private func wholeFrame(_ picture: MJPEGReader.Picture) -> RawFrame? {
    guard let size = try? headers.size(of: picture.bytes) else { return nil }
    if !picture.hasEndMarker {
      // Only decoding can tell whether more than the marker is missing.
      let couldBeWhole = size.area <= picture.bytes.count * Self.maxPixelsPerByte
      guard couldBeWhole, (try? Image(decoding: picture.bytes)) != nil else { return nil }
    }
    return RawFrame(.jpeg, size: size, bytes: picture.bytes)
  }
}
