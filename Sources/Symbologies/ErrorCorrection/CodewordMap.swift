/// Where a symbol's codewords lie in its grid.
struct CodewordMap: Sendable {
  /// One bit of a codeword.
  struct Bit {
    /// Fills up a codeword that has only four modules.
    static let alwaysZero: Bit = Bit(module: -1)

    /// The index in the grid.
    var module: Int32
    /// Bit n is set if mask pattern n inverts the module.
    var masks: UInt8 = 0
  }

  /// Eight to a codeword, most significant first.
  var bits: [Bit] = []

  var wordCount: Int { bits.count / 8 }

  func sample(_ block: Block, from grid: SoftGrid, mask: Int = 0) -> SoftBlock {
    let selector: UInt8 = 1 << mask
    var words = [UInt8](repeating: 0, count: block.words.count)
    var confidences = [Float](repeating: 1, count: block.words.count * 8)
    for (index, source) in block.words.enumerated() {
      var word: UInt8 = 0
      for offset in 0..<8 {
        let bit = bits[source * 8 + offset]
        word <<= 1
        if bit.module == Bit.alwaysZero.module { continue }
        let value = grid.bounded(at: Int(bit.module))
        let isInverted = bit.masks & selector != 0
        word |= (value > 0) != isInverted ? 1 : 0
        confidences[index * 8 + offset] = abs(value)
      }
      words[index] = word
    }
    return SoftBlock(words: words, confidences: confidences, checkCount: block.checkCount)
  }
}

/// The codewords of one Reed–Solomon block, by their numbers in a ``CodewordMap``.
struct Block {
  /// Data words, then check words.
  var words: [Int]
  var checkCount: Int

  var dataCount: Int { words.count - checkCount }
}
