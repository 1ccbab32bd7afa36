import Glibc

/// Walks a JPEG's markers without decoding it.
public struct JPEGSegments {
  private static let endMarker: UInt8 = 0xd9
  private static let startMarker: UInt8 = 0xd8
  /// Segments from this marker up may hold anything, thumbnails included.
  private static let firstMetadataMarker: UInt8 = 0xe0
  private static let exifMarker: UInt8 = 0xe1

  /// The bytes up to and including the end marker, or nil if the picture is cut short.
  public private(set) var length: Int?
  /// Whether the bytes ended before the picture did, so that more of them might complete it.
  public private(set) var ranOut: Bool = true
  package private(set) var exif: UnsafeRawBufferPointer?

  /// `bytes` begins with the picture's start marker, and may go on beyond its end.
  public init(_ bytes: UnsafeRawBufferPointer) {
    guard let base = bytes.baseAddress else { return }
    var offset = 2
    while offset < bytes.count - 1, let found = memchr(base + offset, 0xff, bytes.count - 1 - offset) {
      offset = UnsafeRawPointer(found) - base + 1
      switch bytes[offset] {
      case Self.endMarker:
        (length, ranOut) = (offset + 1, false)
        return
      case Self.startMarker:
        ranOut = false
        return
      // Padding, an escaped 0xff in the data, and the markers that have no length.
      case 0xff, 0x00, 0x01, 0xd0...0xd7: continue
      case let marker:
        guard let size = bytes.number(at: offset + 1, bytes: 2) else { return }
        if marker == Self.exifMarker, exif == nil, bytes.has(EXIF.signature, at: offset + 3) {
          exif = bytes.part(at: offset + 3, count: size - 2)
        }
        // A table that is cut short would take its rest from the next picture in a stream.
        if marker < Self.firstMetadataMarker, bytes.hasPictureStart(in: offset..<offset + 1 + size) {
          ranOut = false
          return
        }
        offset += 1 + size
      }
    }
  }
}

extension JPEGSegments {
  /// Zeros after the data fill a buffer. The first few may be data: a flat picture ends in one.
  private static let keptZeros: Int = 2

  /// A copy with the end marker that some webcams leave out, or nil if the picture has its own.
  /// Decoding the copy then tells whether more than the marker was missing.
  static func addingEndMarker(to file: UnsafeRawBufferPointer, in space: Scratch<UInt8>)
    -> UnsafeRawBufferPointer?
  {
    let marker: [UInt8] = [0xff, endMarker]
    if file.suffix(marker.count).elementsEqual(marker) || JPEGSegments(file).length != nil { return nil }
    let lastData = file.lastIndex { $0 != 0 } ?? 0
    let data = UnsafeRawBufferPointer(rebasing: file.prefix(lastData + 1 + keptZeros))
    let count = data.count + marker.count
    let copy = UnsafeMutableRawBufferPointer(start: space.take(count), count: count)
    copy.copyMemory(from: data)
    copy[data.count...].copyBytes(from: marker)
    return UnsafeRawBufferPointer(copy)
  }
}

extension UnsafeRawBufferPointer {
  /// Looks for a start marker with a short segment after it. The zero in that segment's length tells
  /// it from a quantisation table, which has none.
  fileprivate func hasPictureStart(in offsets: Range<Int>) -> Bool {
    offsets.contains { number(at: $0, bytes: 3) == 0xff_d8ff && number(at: $0 + 4, bytes: 1) == 0 }
  }
}
