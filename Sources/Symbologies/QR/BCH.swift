/// The binary codes that protect format and version information.
struct BCH {
  /// 5 bits in 15.
  static let format: BCH = BCH(generator: 0x537, checkBits: 10)
  /// 6 bits in 18. rMQR uses it for its format information.
  static let version: BCH = BCH(generator: 0x1f25, checkBits: 12)

  let generator: Int
  let checkBits: Int

  /// The data, followed by its check bits.
  func encode(_ data: Int) -> Int {
    var remainder = data
    for _ in 0..<checkBits {
      remainder <<= 1
      if remainder >> checkBits != 0 { remainder ^= generator }
    }
    return data << checkBits | remainder
  }
}
