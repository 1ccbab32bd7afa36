/// Expands a BMP's RLE4 or RLE8 data to a byte a pixel. Pixels that it passes over get colour 0.
struct BMPRuns {
  /// What the byte after a count of 0 means. Any greater one is a count of literal pixels.
  private enum Escape: Int { case endOfLine, endOfPicture, move }

  private var unread: Slice<UnsafeRawBufferPointer>
  private let bitsPerPixel: Int
  private let size: PixelSize
  private let rowBytes: Int
  private var rows: [UInt8]
  private var x: Int = 0
  private var y: Int = 0

  init(_ data: UnsafeRawBufferPointer, bitsPerPixel: Int, size: PixelSize, rowBytes: Int) {
    unread = data[...]
    self.bitsPerPixel = bitsPerPixel
    self.size = size
    self.rowBytes = rowBytes
    rows = [UInt8](repeating: 0, count: rowBytes * size.height)
  }

  mutating func expand() throws(ImageError) -> [UInt8] {
    while y < size.height - 1 || (y < size.height && x < size.width) {
      let count = try byte()
      let value = try byte()
      if count > 0 {
        for index in 0..<count { put(pixel(index, of: value)) }
        continue
      }
      switch Escape(rawValue: value) {
      case .endOfLine:
        x = 0
        y += 1
      case .endOfPicture: return rows
      case .move:
        x += try byte()
        y += try byte()
      case nil: try copyLiterals(count: value)
      }
    }
    return rows
  }

  private mutating func copyLiterals(count: Int) throws(ImageError) {
    let pixelsPerByte = 8 / bitsPerPixel
    var value = 0
    for index in 0..<count {
      if index.isMultiple(of: pixelsPerByte) { value = try byte() }
      put(pixel(index, of: value))
    }
    // They are padded to an even number of bytes.
    let bytes = (count + pixelsPerByte - 1) / pixelsPerByte
    unread = unread.dropFirst(bytes % 2)
  }

  /// At 4 bits, a byte's halves take turns.
  private func pixel(_ index: Int, of value: Int) -> UInt8 {
    if bitsPerPixel == 8 { return UInt8(value) }
    return UInt8(index.isMultiple(of: 2) ? value >> 4 : value & 0xf)
  }

  /// Some writers code the rows' padding too, which is dropped.
  private mutating func put(_ colour: UInt8) {
    if x < size.width { rows[y * rowBytes + x] = colour }
    x += 1
  }

  private mutating func byte() throws(ImageError) -> Int {
    guard let byte = unread.popFirst() else { throw BMPHeader.cutShort }
    return Int(byte)
  }
}
