import Pixels
import Posix

/// The first line of a YUV4MPEG2 file.
struct Y4MHeader: Equatable {
  static let signature: Substring = "YUV4MPEG2"

  private static let encodings: [Substring: RawFrame.Encoding] = [
    "420": .yuv420, "420jpeg": .yuv420, "420mpeg2": .yuv420, "420paldv": .yuv420, "422": .yuv422,
    "444": .yuv444,
    "mono": .gray,
  ]
  private static let rates: ClosedRange<Double> = 0.01...1000

  var size: PixelSize = PixelSize(width: 0, height: 0)
  var framesPerSecond: Double = defaultFramesPerSecond
  var encoding: RawFrame.Encoding = .yuv420
  var colorimetry: RawFrame.Colorimetry = RawFrame.Colorimetry()

  init(line: String) throws(ImageError) {
    let words = line.split(separator: " ")
    guard words.first == Self.signature else { throw .damaged("it does not begin with YUV4MPEG2") }
    for word in words.dropFirst() {
      let value = word.dropFirst()
      switch word.first {
      case "W": size.width = Int(value) ?? 0
      case "H": size.height = Int(value) ?? 0
      case "F" where value != "0:0":
        let terms = value.split(separator: ":").compactMap { Double($0) }
        guard terms.count == 2, Self.rates.contains(terms[0] / terms[1]) else {
          throw .damaged("its frame rate is \(value)")
        }
        framesPerSecond = terms[0] / terms[1]
      case "C":
        guard let known = Self.encodings[value] else {
          throw .damaged("its colour space is \(value), not 8-bit 420, 422, 444 or mono")
        }
        encoding = known
      case "X" where value == "COLORRANGE=FULL": colorimetry.isFullRange = true
      default: break
      }
    }
    try Image.check(size)
  }
}

/// Reads a YUV4MPEG2 file a frame at a time.
final class Y4MReader: Clip {
  private static let maxLineBytes: Int = 512

  let header: Y4MHeader

  private let path: String
  private let file: Descriptor
  private let firstFrame: Int
  private let pixels: Scratch<UInt8> = Scratch()
  private var offset: Int

  var framesPerSecond: Double { header.framesPerSecond }

  init(_ file: Descriptor, path: String) throws(CameraError) {
    self.file = file
    self.path = path
    let line = try CameraError.wrapping(Self.line(in: file, at: 0), path: path) ?? []
    do {
      header = try Y4MHeader(line: String(decoding: line, as: UTF8.self))
    } catch {
      throw .failed("\(path): \(error)")
    }
    firstFrame = line.count + 1
    offset = firstFrame
  }

  func rewind() { offset = firstFrame }

  func readFrame() throws(CameraError) -> ClipFrame? {
    if let frame = try readWholeFrame() { return .pixels(frame) }
    let size = try CameraError.wrapping(file.status().size, path: path)
    guard offset >= size else {
      throw .failed("\(path): its last \(size - offset) bytes begin with no whole frame")
    }
    return nil
  }

  /// Nil at the end, and where the file is cut short or damaged.
  func readWholeFrame() throws(CameraError) -> RawFrame? { try CameraError.wrapping(read(), path: path) }

  private func read() throws(SystemError) -> RawFrame? {
    guard let line = try Self.line(in: file, at: offset), line.starts(with: "FRAME".utf8) else { return nil }
    let (start, count) = (offset + line.count + 1, header.encoding.byteCount(for: header.size))
    // A size that the file cannot back gets no memory.
    guard try file.status().size - start >= count else { return nil }
    let bytes = UnsafeMutableRawBufferPointer(start: pixels.take(count), count: count)
    guard try file.read(into: bytes, at: start) == count else { return nil }
    offset = start + count
    return RawFrame(header.encoding, size: header.size, colorimetry: header.colorimetry, bytes: .init(bytes))
  }

  private static func line(in file: Descriptor, at offset: Int) throws(SystemError) -> [UInt8]? {
    try withUnsafeTemporaryAllocation(byteCount: maxLineBytes, alignment: 1) { buffer in
      Result { () throws(SystemError) in
        let count = try file.read(into: buffer, at: offset)
        return buffer[..<count].firstIndex(of: UInt8(ascii: "\n")).map { Array(buffer[..<$0]) }
      }
    }.get()
  }
}
