/// The places of a QR symbol's codewords, and the blocks that they form.
struct QRLayout: Sendable {
  private struct Key: Hashable {
    var version: QRVersion
    var level: Int
  }

  private static let code: ReedSolomon = ReedSolomon(wordBits: 8, polynomial: 0x11d, firstRoot: 0)
  private static let cache: Cache<Key, QRLayout> = Cache()

  let map: CodewordMap
  /// In the order of their data.
  let blocks: [Block]

  static func of(_ version: QRVersion, level: Int) -> QRLayout {
    cache.value(for: Key(version: version, level: level)) { QRLayout(version, version.levels[level]) }
  }

  private init(_ version: QRVersion, _ level: QRTables.Level) {
    if case .model1 = version {
      map = CodewordMap(code: Self.code, bits: Self.model1Bits(side: version.columns))
      blocks = Self.consecutiveBlocks(wordCount: map.wordCount, level: level)
      return
    }
    var bits = Self.zigzagBits(version)
    if version.endsInHalfWord {
      bits.insert(contentsOf: repeatElement(.alwaysZero, count: 4), at: bits.count - 8 * level.checkWords)
    }
    map = CodewordMap(code: Self.code, bits: bits)
    blocks = Self.interleavedBlocks(wordCount: map.wordCount, level: level)
  }

  private static func bit(x: Int, y: Int, columns: Int) -> CodewordMap.Bit {
    let product = x * y
    var masks: UInt8 = 0
    if (x + y) % 2 == 0 { masks |= 1 << 0 }
    if y % 2 == 0 { masks |= 1 << 1 }
    if x % 3 == 0 { masks |= 1 << 2 }
    if (x + y) % 3 == 0 { masks |= 1 << 3 }
    if (x / 3 + y / 2) % 2 == 0 { masks |= 1 << 4 }
    if product % 6 == 0 { masks |= 1 << 5 }
    if (product + product % 3) % 2 == 0 { masks |= 1 << 6 }
    if (x + y + product % 3) % 2 == 0 { masks |= 1 << 7 }
    return CodewordMap.Bit(module: Int32(y * columns + x), masks: masks)
  }

  /// The free modules in strips two wide, from the right, alternately upwards and downwards.
  private static func zigzagBits(_ version: QRVersion) -> [CodewordMap.Bit] {
    let (columns, rows) = (version.columns, version.rows)
    let timingColumn =
      switch version {
      case .model1, .model2: 6
      case .micro: 0
      case .rectangular: columns - 1
      }
    let fromRight = Array((0..<columns).filter { $0 != timingColumn }.reversed())
    var isFormat = [Bool](repeating: false, count: columns * rows)
    for module in QRFormatInformation.of(version).copies.joined() { isFormat[module] = true }

    var bits: [CodewordMap.Bit] = []
    for strip in 0..<fromRight.count / 2 {
      for step in 0..<rows {
        let y = strip.isMultiple(of: 2) ? rows - 1 - step : step
        for x in fromRight[2 * strip...2 * strip + 1]
        where !isFormat[y * columns + x] && version.fixedModule(x: x, y: y) == nil {
          bits.append(bit(x: x, y: y, columns: columns))
        }
      }
    }
    return bits
  }

  /// Model 1 stacks rectangular codewords from the bottom up: tall ones at the sides and wide ones between.
  /// Extension patterns take every other place along the right and bottom edges.
  private static func model1Bits(side: Int) -> [CodewordMap.Bit] {
    var bits: [CodewordMap.Bit] = []
    func addWord(right: Int, bottom: Int, width: Int) {
      bits += (0..<8).map { bit(x: right - $0 % width, y: bottom - $0 / width, columns: side) }
    }
    let edge = side - 1
    // The bottom row of the last tall codeword under a finder, and the right column of the last wide one.
    let last = 12

    for right in [edge, edge - 2] {
      for bottom in stride(from: edge, through: last, by: -4) {
        let isExtension = right == edge && (edge - bottom) % 8 == 0 && bottom != edge && bottom != last
        if !isExtension { addWord(right: right, bottom: bottom, width: 2) }
      }
    }
    for right in stride(from: edge - 4, through: last, by: -4) {
      let aboveTiming = right == edge - 4 ? [] : [8, 5, 3, 1]
      for bottom in Array(stride(from: edge, through: 10, by: -2)) + aboveTiming {
        let isExtension = bottom == edge && (edge - right) % 8 == 0 && right != last
        if !isExtension { addWord(right: right, bottom: bottom, width: 4) }
      }
    }
    for right in [8, 5, 3, 1] {
      for bottom in stride(from: edge - 8, through: last, by: -4) {
        addWord(right: right, bottom: bottom, width: 2)
      }
    }
    // The corner holds a pattern in place of the first four bits.
    bits.replaceSubrange(0..<4, with: repeatElement(.alwaysZero, count: 4))
    return bits
  }

  /// Words are dealt out in turn. Data words that do not divide evenly go to the last blocks.
  private static func interleavedBlocks(wordCount: Int, level: QRTables.Level) -> [Block] {
    let dataCount = wordCount - level.blocks * level.checkWords
    let evenCount = dataCount - dataCount % level.blocks
    return (0..<level.blocks).map { block in
      var words = Array(stride(from: block, to: evenCount, by: level.blocks))
      let extra = dataCount - level.blocks + block
      if extra >= evenCount { words.append(extra) }
      words += stride(from: dataCount + block, to: wordCount, by: level.blocks)
      return Block(words: words, checkCount: level.checkWords)
    }
  }

  /// Model 1 has equal blocks: the data of each in turn, then the check words of each.
  private static func consecutiveBlocks(wordCount: Int, level: QRTables.Level) -> [Block] {
    let dataCount = wordCount / level.blocks - level.checkWords
    return (0..<level.blocks).map { block in
      let data = block * dataCount
      let check = level.blocks * dataCount + block * level.checkWords
      let words = Array(data..<data + dataCount) + Array(check..<check + level.checkWords)
      return Block(words: words, checkCount: level.checkWords)
    }
  }
}
