import CImaging

/// Walks a PNG's chunks without decoding them, up to its `IEND` or to the first that is cut short.
package struct PNGChunks: Sequence, IteratorProtocol {
  package struct Chunk {
    let type: String
    let data: UnsafeRawBufferPointer
    /// The offset in the file of what follows it.
    let end: Int
  }

  package static let signature: [UInt8] = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]
  /// A chunk's length and type stand before its data, and its CRC after.
  private static let headBytes: Int = 8
  private static let crcBytes: Int = 4

  private let file: UnsafeRawBufferPointer
  private var offset: Int = signature.count

  init(_ file: UnsafeRawBufferPointer) { self.file = file }

  package mutating func next() -> Chunk? {
    guard let length = file.number(at: offset, bytes: 4),
      let data = file.part(at: offset + Self.headBytes, count: length)
    else { return nil }
    let type = String(decoding: file[offset + 4..<offset + Self.headBytes], as: UTF8.self)
    let end = Swift.min(file.count, offset + Self.headBytes + length + Self.crcBytes)
    offset = type == "IEND" ? file.count : end
    return Chunk(type: type, data: data, end: end)
  }

  /// A whole chunk, with its length and CRC.
  package static func encode(_ type: String, _ data: some Collection<UInt8>) -> [UInt8] {
    let body = Array(type.utf8) + data
    return bigEndian(data.count) + body + bigEndian(Int(crc32_z(0, body, body.count)))
  }

  private static func bigEndian(_ number: Int) -> [UInt8] {
    withUnsafeBytes(of: UInt32(truncatingIfNeeded: number).bigEndian, Array.init)
  }
}

extension PixelSize {
  /// A width and then a height, as PNG stores them.
  init?(pngFields fields: UnsafeRawBufferPointer, at offset: Int = 0) {
    guard let width = fields.number(at: offset, bytes: 4),
      let height = fields.number(at: offset + 4, bytes: 4)
    else { return nil }
    self.init(width: width, height: height)
  }
}
