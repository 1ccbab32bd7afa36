import Pixels
import Posix

/// JPEG pictures one after another in a file, with anything between them.
package final class MJPEGClip: Playback {
  private static let maxWindowBytes: Int = 64 << 20
  /// A block of 64 pixels takes two bits at the least.
  private static let maxPixelsPerByte: Int = 256

  private(set) var size: PixelSize = PixelSize(width: 0, height: 0)
  let framesPerSecond: Double = defaultFramesPerSecond

  private let path: String
  private let firstWindowBytes: Int
  private let file: Descriptor
  private let headers: JPEGDecoder = JPEGDecoder()
  private let window: Scratch<UInt8> = Scratch()
  private var offset: Int = 0

  /// The file is read `firstWindowBytes` at a time, at least 3, and more while a picture does not fit.
  package init(path: String, firstWindowBytes: Int = 512 << 10) throws(CameraError) {
    self.path = path
    self.firstWindowBytes = firstWindowBytes
    file = try CameraError.wrapping(Descriptor.open(path), path: path)
    try withNextFrame { size = $0.size }
    offset = 0
  }

  package func withNextFrame(_ body: (RawFrame) -> Void) throws(CameraError) {
    var frame = try CameraError.wrapping(readFrame(), path: path)
    if frame == nil {
      offset = 0
      frame = try CameraError.wrapping(readFrame(), path: path)
    }
    guard let frame else { throw .failed("\(path) holds no whole JPEG frame") }
    body(frame)
  }

  /// The next whole picture, or nil at the end of the file.
  private func readFrame() throws(SystemError) -> RawFrame? {
    var windowBytes = firstWindowBytes
    while true {
      let room = UnsafeMutableRawBufferPointer(start: window.take(windowBytes), count: windowBytes)
      let bytes = UnsafeRawBufferPointer(rebasing: room[..<(try file.read(into: room, at: offset))])
      let isAtEnd = bytes.count < windowBytes
      var start = Self.pictureStart(in: bytes, from: 0)
      while let found = start {
        let rest = UnsafeRawBufferPointer(rebasing: bytes[found...])
        let segments = JPEGSegments(rest)
        if segments.ranOut, !isAtEnd, windowBytes < Self.maxWindowBytes { break }
        if let size = try? headers.size(of: rest),
          let length = segments.length ?? Self.lengthWithoutEndMarker(of: rest, size: size)
        {
          offset += found + length
          return RawFrame(.jpeg, size: size, bytes: UnsafeRawBufferPointer(rebasing: rest[..<length]))
        }
        start = Self.pictureStart(in: bytes, from: found + 1)
      }
      if let start {
        (offset, windowBytes) = (offset + start, windowBytes * 2)
      } else if isAtEnd {
        return nil
      } else {
        offset += bytes.count - 2
      }
    }
  }

  /// The bytes up to the next start marker, if they hold a whole picture. Only decoding them can tell.
  private static func lengthWithoutEndMarker(of bytes: UnsafeRawBufferPointer, size: PixelSize) -> Int? {
    let next = bytes.indices.dropFirst(2).dropLast().first { bytes[$0] == 0xff && bytes[$0 + 1] == 0xd8 }
    let picture = UnsafeRawBufferPointer(rebasing: bytes[..<(next ?? bytes.count)])
    guard size.area <= picture.count * maxPixelsPerByte, (try? Image(decoding: picture)) != nil else {
      return nil
    }
    return picture.count
  }

  private static func pictureStart(in bytes: UnsafeRawBufferPointer, from: Int) -> Int? {
    (from..<max(from, bytes.count - 2)).first {
      bytes[$0] == 0xff && bytes[$0 + 1] == 0xd8 && bytes[$0 + 2] == 0xff
    }
  }
}
