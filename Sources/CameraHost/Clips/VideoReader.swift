import Posix

/// Reads a video through GStreamer, and ends with an error where the file is cut short.
final class VideoReader: Clip {
  private let stream: CaptureStream
  /// Nil for a whole file.
  private let cut: CameraError?

  var framesPerSecond: Double { stream.framesPerSecond }

  init(_ file: Descriptor, path: String) throws(CameraError) {
    let isCutShort = try CameraError.wrapping(Container.isCutShort(file), path: path)
    cut = isCutShort ? .cutShort(path: path) : nil
    do {
      stream = try CaptureStream(.clip(file), in: .forVideo(path: path))
    } catch {
      guard isCutShort, case .failed = error else { throw error }
      throw .failed("\(path): it does not play as video, since it is cut short")
    }
  }

  func readFrame() throws(CameraError) -> ClipFrame? {
    do {
      if let frame = try stream.readFrame() { return frame }
    } catch {
      throw cut ?? error
    }
    if let cut { throw cut }
    return nil
  }
}
