/// The ring around the bullseye, which gives a symbol's size and the length of its data.
struct AztecModeMessage {
  private static let code: ReedSolomon = ReedSolomon(wordBits: 4, polynomial: 0x13)
  /// Lets its few check words all be spent. A wrong message is found out by the data's own check words.
  private static let falseAcceptance: Double = 0.1
  /// The standard's least.
  private static let leastCheckWords: Int = 3

  let size: AztecSize
  let dataCount: Int
  let readerInit: Bool
  /// Whether it needed no correction.
  let isCertain: Bool

  /// Its distance from the centre.
  static func ring(isCompact: Bool) -> Int { isCompact ? 5 : 7 }

  /// - Parameter grid: A square of 15 or more modules a side, centred on the bullseye.
  init(in grid: SoftGrid) throws(DecodeFailure) {
    let isCompact = Self.agreement(of: grid, isCompact: true) > Self.agreement(of: grid, isCompact: false)
    var block = Self.sample(grid, isCompact: isCompact)
    guard let unspent = block.correct(falseAcceptance: Self.falseAcceptance) else { throw .formatInformation }
    isCertain = unspent == 1

    let message = Self.number(in: block)
    let countBits = isCompact ? 6 : 11
    size = AztecSize(isCompact: isCompact, layers: message >> countBits + 1)
    // A symbol that programs readers sets the count's top bit, in sizes that are too small to need it.
    let topBit = 1 << (countBits - 1)
    readerInit = size.wordCount <= topBit && message & topBit != 0
    let countMask = readerInit ? topBit - 1 : 2 * topBit - 1
    dataCount = (message & countMask) + 1
    guard dataCount + Self.leastCheckWords <= size.wordCount else { throw .formatInformation }
  }

  /// A rune is a compact mode message alone, with every other bit inverted.
  static func rune(in grid: SoftGrid) -> Int? {
    var block = sample(grid, isCompact: true)
    block.words = block.words.map { $0 ^ 0b1010 }
    return block.isFlawless ? number(in: block) : nil
  }

  private static func number(in block: SoftBlock) -> Int {
    block.words.dropLast(block.checkCount).reduce(0) { $0 << 4 | Int($1) }
  }

  /// Clockwise from the top left, between the orientation marks.
  private static func sample(_ grid: SoftGrid, isCompact: Bool) -> SoftBlock {
    let ring = ring(isCompact: isCompact)
    let centre = grid.rows / 2
    var places = (2 - ring...ring - 2).filter { isCompact || $0 != 0 }.map { (x: $0, y: -ring) }
    var bits: [CodewordMap.Bit] = []
    for _ in 0..<4 {
      bits += places.map { CodewordMap.Bit(module: Int32((centre + $0.y) * grid.columns + centre + $0.x)) }
      places = places.map { (x: -$0.y, y: $0.x) }
    }
    let map = CodewordMap(code: code, bits: bits)
    return map.sample(Block(words: Array(0..<map.wordCount), checkCount: isCompact ? 5 : 6), from: grid)
  }

  /// The mean agreement with the fixed modules in which the two kinds of core differ.
  private static func agreement(of grid: SoftGrid, isCompact: Bool) -> Float {
    let centre = grid.rows / 2
    let core = centre - ring(isCompact: isCompact)...centre + ring(isCompact: isCompact)
    var sum: Float = 0
    var count: Float = 0
    for y in core {
      for x in core where max(abs(x - centre), abs(y - centre)) >= ring(isCompact: true) {
        guard let isDark = Aztec.fixedModule(x: x, y: y, side: grid.rows, isCompact: isCompact) else {
          continue
        }
        sum += grid.bounded(at: y * grid.columns + x) * (isDark ? 1 : -1)
        count += 1
      }
    }
    return sum / count
  }
}
