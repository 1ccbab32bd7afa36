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

  let code: ReedSolomon
  /// Word by word, most significant first.
  let bits: [Bit]

  var wordBits: Int { code.field.wordBits }
  var wordCount: Int { bits.count / wordBits }

  func sample(_ block: Block, from grid: SoftGrid, mask: Int = 0) -> SoftBlock {
    let selector: UInt8 = 1 << mask
    var words = [Word](repeating: 0, count: block.words.count)
    var confidences = [Float](repeating: 0, count: block.words.count * wordBits)
    var fillers: [Int] = []
    for (index, source) in block.words.enumerated() {
      var word: Word = 0
      for offset in 0..<wordBits {
        let bit = bits[source * wordBits + offset]
        word <<= 1
        if bit.module == Bit.alwaysZero.module {
          fillers.append(index * wordBits + offset)
          continue
        }
        let value = grid.bounded(at: Int(bit.module))
        let isInverted = bit.masks & selector != 0
        word |= (value > 0) != isInverted ? 1 : 0
        confidences[index * wordBits + offset] = abs(value)
      }
      words[index] = word
    }
    if !fillers.isEmpty {
      // As sure as the usual module, whatever the grid's contrast.
      let usual = confidences.reduce(0, +) / Float(confidences.count - fillers.count)
      for filler in fillers { confidences[filler] = usual }
    }
    return SoftBlock(code: code, words: words, confidences: confidences, checkCount: block.checkCount)
  }
}

/// The codewords of one Reed–Solomon block, by their numbers in a ``CodewordMap``.
struct Block {
  /// Data words, then check words.
  var words: [Int]
  var checkCount: Int

  var dataCount: Int { words.count - checkCount }
}
