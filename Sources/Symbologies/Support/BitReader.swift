/// Reads numbers from a string of bits, most significant bit first.
package struct BitReader {
  private let bytes: [UInt8]
  private let count: Int
  private(set) var position: Int = 0

  /// - Parameter count: The bits to read, if not all.
  package init(_ bytes: [UInt8], count: Int? = nil) {
    self.bytes = bytes
    self.count = count ?? bytes.count * 8
  }

  var remaining: Int { count - position }

  /// The next `width` bits, or as many as are left.
  func peek(_ width: Int) -> Int {
    let end = min(position + width, count)
    let endByte = (end + 7) / 8
    var window = 0
    for index in position / 8..<endByte { window = window << 8 | Int(bytes[index]) }
    return (window >> (endByte * 8 - end)) & (1 << (end - position) - 1)
  }

  /// Reads up to 48 bits.
  mutating func read(_ width: Int) throws(DecodeFailure) -> Int {
    guard width <= remaining else { throw .payload }
    defer { position += width }
    return peek(width)
  }

  /// Reads a number for which the symbology allows only the values below `limit`.
  mutating func read(_ width: Int, below limit: Int) throws(DecodeFailure) -> Int {
    let value = try read(width)
    guard value < limit else { throw .payload }
    return value
  }

  mutating func skip(_ width: Int) { position = min(position + width, count) }
}
