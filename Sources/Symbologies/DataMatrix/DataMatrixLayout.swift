/// The places of a Data Matrix symbol's codewords, and the blocks that they form.
struct DataMatrixLayout: Sendable {
  private static let code: ReedSolomon = ReedSolomon(wordBits: 8, polynomial: 0x12d)
  private static let cache: Cache<DataMatrixSize, DataMatrixLayout> = Cache()

  let map: CodewordMap
  /// The ways in which encoders deal the codewords out to blocks.
  let interleavings: [[Block]]

  static func of(_ size: DataMatrixSize) -> DataMatrixLayout {
    cache.value(for: size) { DataMatrixLayout(size) }
  }

  private init(_ size: DataMatrixSize) {
    var placement = Placement(size)
    placement.placeAll()
    map = CodewordMap(code: Self.code, bits: placement.bits)

    // Only in 144×144 does the data end in the middle of a round. Some encoders then go on with the next
    // block, and others begin the check words at the first block again.
    let wordCount = map.wordCount
    let dataCount = wordCount - size.blocks * size.checkWords
    let unfinished = dataCount % size.blocks
    interleavings = (unfinished == 0 ? [0] : [unfinished, 0]).map { firstCheckedBlock in
      (0..<size.blocks).map { block in
        let turn = (block + size.blocks - firstCheckedBlock) % size.blocks
        let data = stride(from: block, to: dataCount, by: size.blocks)
        let check = stride(from: dataCount + turn, to: wordCount, by: size.blocks)
        return Block(words: Array(data) + Array(check), checkCount: size.checkWords)
      }
    }
  }
}

/// Lays codewords along the diagonals of the mapping matrix, which is the symbol without its borders.
private struct Placement {
  private typealias Shape = [(x: Int, y: Int)]

  /// The usual codeword, from its bottom right module.
  private static let utah: Shape = [
    (-2, -2), (-1, -2), (-2, -1), (-1, -1), (0, -1), (-2, 0), (-1, 0), (0, 0),
  ]
  /// The codewords that are split between corners. Negative numbers count from the far side.
  private static let corners: [Shape] = [
    [(0, -1), (1, -1), (2, -1), (-2, 0), (-1, 0), (-1, 1), (-1, 2), (-1, 3)],
    [(0, -3), (0, -2), (0, -1), (-4, 0), (-3, 0), (-2, 0), (-1, 0), (-1, 1)],
    [(0, -3), (0, -2), (0, -1), (-2, 0), (-1, 0), (-1, 1), (-1, 2), (-1, 3)],
    [(0, -1), (-1, -1), (-3, 0), (-2, 0), (-1, 0), (-3, 1), (-2, 1), (-1, 1)],
  ]

  private(set) var bits: [CodewordMap.Bit] = []
  private let size: DataMatrixSize
  private let width: Int
  private let height: Int
  private var isTaken: [Bool]

  init(_ size: DataMatrixSize) {
    self.size = size
    width = size.columns / size.regionColumns * (size.regionColumns - 2)
    height = size.rows / size.regionRows * (size.regionRows - 2)
    isTaken = [Bool](repeating: false, count: width * height)
  }

  mutating func placeAll() {
    var (x, y) = (0, 4)
    while x < width || y < height {
      for module in corner(x: x, y: y) ?? [] {
        take(x: (module.x + width) % width, y: (module.y + height) % height)
      }
      repeat {
        placeUtah(x: x, y: y)
        (x, y) = (x + 2, y - 2)
      } while y >= 0 && x < width
      (x, y) = (x + 3, y + 1)
      repeat {
        placeUtah(x: x, y: y)
        (x, y) = (x - 2, y + 2)
      } while y < height && x >= 0
      (x, y) = (x + 1, y + 3)
    }
  }

  /// The corner codeword that is due when an upward sweep begins here.
  private func corner(x: Int, y: Int) -> Shape? {
    switch (x, y - height) {
    case (0, 0): Self.corners[0]
    case (0, -2) where width % 4 != 0: Self.corners[1]
    case (0, -2) where width % 8 == 4: Self.corners[2]
    case (2, 4) where width % 8 == 0: Self.corners[3]
    default: nil
    }
  }

  private mutating func placeUtah(x: Int, y: Int) {
    guard (0..<width).contains(x), (0..<height).contains(y), !isTaken[y * width + x] else { return }
    for offset in Self.utah {
      var (column, row) = (x + offset.x, y + offset.y)
      // What falls off one edge comes back at the opposite one, shifted so that the pieces fit.
      if row < 0 {
        row += height
        column += 4 - (height + 4) % 8
      }
      if column < 0 {
        column += width
        row += 4 - (width + 4) % 8
      }
      take(x: column, y: row % height)
    }
  }

  private mutating func take(x: Int, y: Int) {
    isTaken[y * width + x] = true
    let column = x + 1 + x / (size.regionColumns - 2) * 2
    let row = y + 1 + y / (size.regionRows - 2) * 2
    bits.append(CodewordMap.Bit(module: Int32(row * size.columns + column)))
  }
}
