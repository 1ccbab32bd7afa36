import Pixels
import Posix

/// Finds JPEG pictures one after another in a file, with anything between them. It decodes nothing.
final class MJPEGReader: Clip {
  /// A picture's bytes. One without an end marker runs up to the next start marker, and may be cut short.
  typealias Picture = (bytes: UnsafeRawBufferPointer, hasEndMarker: Bool)

  static let usualWindowBytes: Int = 512 << 10
  private static let maxWindowBytes: Int = 64 << 20

  let framesPerSecond: Double = defaultFramesPerSecond

  private let file: Descriptor
  private let path: String
  private let firstWindowBytes: Int
  private let window: Scratch<UInt8> = Scratch()
  private var offset: Int = 0

  /// The file is read `firstWindowBytes` at a time, at least 3, and more while a picture does not fit.
  init(_ file: Descriptor, path: String, firstWindowBytes: Int = usualWindowBytes) {
    self.file = file
    self.path = path
    self.firstWindowBytes = firstWindowBytes
  }

  func rewind() { offset = 0 }

  /// A picture that is cut short fails to decode, unless too little of it is left to be found.
  func readFrame() throws(CameraError) -> ClipFrame? {
    if let frame = try firstPicture({ ClipFrame.jpeg($0.bytes) }) { return frame }
    let size = try CameraError.wrapping(file.status().size, path: path)
    let last = try CameraError.wrapping(PartHeader(in: file, at: max(offset, size - 2), count: 2), path: path)
    let endsInStartMarker =
      last.bigEndian(0..<2) == 0xffd8 || (last.count > 0 && last[last.count - 1] == 0xff)
    if endsInStartMarker { throw .cutShort(path: path) }
    return nil
  }

  /// What `accept` makes of the next picture that it takes, or nil at the end of the file.
  func firstPicture<Value>(_ accept: (Picture) -> Value?) throws(CameraError) -> Value? {
    var windowBytes = firstWindowBytes
    while true {
      let room = UnsafeMutableRawBufferPointer(start: window.take(windowBytes), count: windowBytes)
      let count = try CameraError.wrapping(file.read(into: room, at: offset), path: path)
      let bytes = UnsafeRawBufferPointer(rebasing: room[..<count])
      let isAtEnd = bytes.count < windowBytes
      var start = Self.pictureStart(in: bytes, from: 0)
      while let found = start {
        let rest = UnsafeRawBufferPointer(rebasing: bytes[found...])
        let segments = JPEGSegments(rest)
        if segments.ranOut, !isAtEnd, windowBytes < Self.maxWindowBytes { break }
        let length = segments.length ?? Self.lengthToNextStart(of: rest)
        if let value = accept((UnsafeRawBufferPointer(rebasing: rest[..<length]), segments.length != nil)) {
          offset += found + length
          return value
        }
        start = Self.pictureStart(in: bytes, from: found + 1)
      }
      if let start {
        offset += start
        windowBytes *= 2
      } else if isAtEnd {
        return nil
      } else {
        offset += bytes.count - 2
      }
    }
  }

  private static func lengthToNextStart(of bytes: UnsafeRawBufferPointer) -> Int {
    bytes.indices.dropFirst(2).dropLast().first { bytes[$0] == 0xff && bytes[$0 + 1] == 0xd8 } ?? bytes.count
  }

  private static func pictureStart(in bytes: UnsafeRawBufferPointer, from: Int) -> Int? {
    (from..<max(from, bytes.count - 2)).first {
      bytes[$0] == 0xff && bytes[$0 + 1] == 0xd8 && bytes[$0 + 2] == 0xff
    }
  }
}
