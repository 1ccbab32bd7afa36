import CameraHost
import Pixels
import Posix

/// What `scan` takes a file for, from its name and first bytes alone.
enum InputKind: Equatable {
  /// One that is damaged, or of a format that is not read, included: it gets an error that says so.
  case picture
  case clip(ClipFormat)
  case other

  static let pictureExtensions: Set<String> = [
    "png", "apng", "jpg", "jpeg", "jpe", "jfif", "webp", "pnm", "pbm", "pgm", "ppm", "pam", "tif", "tiff",
    "gif", "bmp", "pdf", "heic", "heif", "hif", "avif", "jxl", "jp2", "svg",
  ]
  /// macOS leaves such a file, "._photo.jpg", beside each one that it copies.
  private static let appleDoubleSignature: [UInt8] = [0x00, 0x05, 0x16, 0x07]

  init(of file: Descriptor, named path: String) throws {
    let head = try file.firstBytes(ClipFormat.headBytes)
    let format = ClipFormat(name: path, head: head)
    // TypeScript shares ".ts" with MPEG, and a playlist would send GStreamer to other files.
    let isText = !head.isEmpty && !head.contains(0)
    if head.starts(with: Self.appleDoubleSignature) {
      self = .other
    } else if format != .mjpeg, Image.isPictureFile(startingWith: head) {
      self = .picture
    } else if let format {
      self = format == .video && isText ? .other : .clip(format)
    } else {
      self = Self.pictureExtensions.contains(FileSystem.fileExtension(of: path)) ? .picture : .other
    }
  }
}
