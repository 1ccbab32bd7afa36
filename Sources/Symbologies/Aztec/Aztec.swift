/// Aztec Code (ISO/IEC 24778): compact and full-range symbols, and runes.
package enum Aztec {
  /// The side of a full-range symbol's bullseye with its mode message.
  private static let coreSide: Int = 15
  private static let runeSide: Int = 11
  /// With fewer check bits, not even an undamaged block meets the bound of ``Coincidence``.
  private static let leastCorrectingBits: Int = 30

  /// The side of the symbol whose middle 15×15 modules these are.
  package static func side(core: SoftGrid) throws(DecodeFailure) -> Int {
    guard core.isComplete, core.columns == coreSide, core.rows == coreSide else { throw .size }
    if AztecModeMessage.rune(in: core) != nil { return runeSide }
    return try AztecModeMessage(in: core).size.side
  }

  /// Decodes a whole symbol. A rune gives its number as three digits, and only if it is flawless.
  package static func decode(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    guard grid.isComplete, grid.columns == grid.rows else { throw .size }
    if grid.rows == runeSide { return try decodeRune(grid) }
    guard AztecSize.all.contains(where: { $0.side == grid.rows }) else { throw .size }
    let mode = try AztecModeMessage(in: grid)
    guard mode.size.side == grid.rows else { throw .formatInformation }

    let map = mode.size.map
    let block = Block(words: Array(0..<map.wordCount), checkCount: map.wordCount - mode.dataCount)
    var sampled = map.sample(block, from: grid)
    var margin: Float = 1
    if block.checkCount * map.wordBits < leastCorrectingBits {
      guard mode.isCertain, sampled.isFlawless, hasPerfectPatterns(grid, isCompact: mode.size.isCompact)
      else {
        throw .errorCorrection
      }
    } else {
      guard let unspent = sampled.correct() else { throw .errorCorrection }
      margin = unspent
    }
    guard mode.isCertain || !sampled.hasSpareCheckWord else { throw .formatInformation }
    var payload = try AztecBitStream.parse(
      sampled.words.prefix(mode.dataCount), wordBits: map.wordBits, margin: margin)
    payload.readerInit = mode.readerInit
    return payload
  }

  /// Whether a module of the bullseye, the orientation marks or the reference grid is dark. Nil for any other.
  package static func fixedModule(x: Int, y: Int, side: Int, isCompact: Bool) -> Bool? {
    guard x >= 0, y >= 0, x < side, y < side else { return nil }
    let (dx, dy) = (x - side / 2, y - side / 2)
    let ring = max(abs(dx), abs(dy))
    let modeRing = AztecModeMessage.ring(isCompact: isCompact)
    if ring < modeRing { return ring.isMultiple(of: 2) }  // the bullseye
    if ring == modeRing, min(abs(dx), abs(dy)) >= ring - 1 {
      // Clockwise from the top left, the orientation marks have three, two, one and no dark modules.
      if dy < 0 { return dx < 0 || dx == ring }
      return dx == ring && dy < ring
    }
    let isOnReferenceGrid = !isCompact && (dx.isMultiple(of: 16) || dy.isMultiple(of: 16))
    return isOnReferenceGrid ? (dx + dy).isMultiple(of: 2) : nil
  }

  private static func decodeRune(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    guard let number = AztecModeMessage.rune(in: grid), hasPerfectPatterns(grid, isCompact: true) else {
      throw .errorCorrection
    }
    var payload = PayloadBuilder()
    payload.append(number, digits: 3)
    return try payload.finish(format: .aztec, margin: 1)
  }

  private static func hasPerfectPatterns(_ grid: SoftGrid, isCompact: Bool) -> Bool {
    grid.shows { fixedModule(x: $0, y: $1, side: grid.rows, isCompact: isCompact) }
  }
}
