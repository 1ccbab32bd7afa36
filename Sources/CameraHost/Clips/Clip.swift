import Pixels
import Posix

/// A recording that is read once: every frame in turn, as fast as it is asked for.
package protocol Clip: AnyObject {
  var framesPerSecond: Double { get }

  /// Nil at the end, unless the file is cut short, which is an error. The frame's memory holds still until
  /// the next call.
  func readFrame() throws(CameraError) -> ClipFrame?
}

package enum ClipFrame {
  case pixels(RawFrame)
  /// No library has looked at it, so that the caller can leave that to a worker.
  case jpeg(UnsafeRawBufferPointer)
  case damaged
}

/// The kinds of file that hold a recording.
package enum ClipFormat: Sendable {
  case y4m
  case mjpeg
  /// Whatever GStreamer plays.
  case video

  /// As much of a file's start as tells its format.
  package static let headBytes: Int = 512

  private static let videoExtensions: Set<String> = [
    "mp4", "m4v", "mov", "3gp", "webm", "mkv", "avi", "ogv", "ts", "mts", "m2ts", "mpg", "mpeg", "flv", "wmv",
  ]
  /// MP4's common brands, QuickTime's, AVI's, and the header of WebM and Matroska.
  private static let videoSignatures: [(offset: Int, bytes: [UInt8])] = [
    (4, Array("ftypiso".utf8)), (4, Array("ftypmp4".utf8)), (4, Array("ftypqt".utf8)),
    (8, Array("AVI ".utf8)), (0, [0x1a, 0x45, 0xdf, 0xa3]),
  ]

  /// Goes by the name or, since downloads often lack an extension, by the first bytes. Only its name
  /// tells MJPEG from a photo with more pictures after it.
  package init?(name: String, head: [UInt8]) {
    let ending = FileSystem.fileExtension(of: name)
    let hasVideoSignature = Self.videoSignatures.contains { head.dropFirst($0.offset).starts(with: $0.bytes) }
    if ending == "y4m" || head.starts(with: Y4MHeader.signature.utf8) {
      self = .y4m
    } else if hasVideoSignature || Self.videoExtensions.contains(ending) {
      self = .video
    } else if ending == "mjpeg" || ending == "mjpg" {
      self = .mjpeg
    } else {
      return nil
    }
  }

  init?(ofFile path: String) {
    self.init(name: path, head: (try? Descriptor.open(path).firstBytes(Self.headBytes)) ?? [])
  }

  /// `file` must allow reading by offset, and stay open. `path` is what errors call it.
  package func open(_ file: Descriptor, path: String) throws(CameraError) -> any Clip {
    switch self {
    case .y4m: try Y4MReader(file, path: path)
    case .mjpeg: MJPEGReader(file, path: path)
    case .video: try VideoReader(file, path: path)
    }
  }
}
