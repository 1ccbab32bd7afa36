/// Joins numbers into a string of bits, most significant bit first.
struct BitWriter {
  private var bytes: [UInt8] = []
  private var count: Int = 0

  var reader: BitReader { BitReader(bytes, count: count) }

  /// Appends the last `width` bits of a number.
  mutating func append(_ value: Int, width: Int) {
    for bit in (0..<width).reversed() {
      if count % 8 == 0 { bytes.append(0) }
      bytes[count / 8] |= UInt8(value >> bit & 1) << (7 - count % 8)
      count += 1
    }
  }
}
