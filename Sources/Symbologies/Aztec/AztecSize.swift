/// One size of Aztec Code, and the places of its codewords.
struct AztecSize: Hashable {
  static let all: [AztecSize] =
    (1...4).map { AztecSize(isCompact: true, layers: $0) }
    + (1...32).map { AztecSize(isCompact: false, layers: $0) }

  private static let code6: ReedSolomon = ReedSolomon(wordBits: 6, polynomial: 0x43)
  private static let code8: ReedSolomon = ReedSolomon(wordBits: 8, polynomial: 0x12d)
  private static let code10: ReedSolomon = ReedSolomon(wordBits: 10, polynomial: 0x409)
  private static let code12: ReedSolomon = ReedSolomon(wordBits: 12, polynomial: 0x1069)
  private static let maps: Cache<AztecSize, CodewordMap> = Cache()

  let isCompact: Bool
  let layers: Int

  var side: Int {
    guard !isCompact else { return bareSide }
    // A line of the reference grid runs through the centre, and another after each 15 modules.
    return bareSide + 1 + (bareSide / 2 - 1) / 15 * 2
  }

  var wordCount: Int { (bareSide * bareSide - bareCoreSide * bareCoreSide) / code.field.wordBits }

  var map: CodewordMap { Self.maps.value(for: self) { CodewordMap(code: code, bits: spiral()) } }

  /// Without the reference grid.
  private var bareCoreSide: Int { isCompact ? 11 : 14 }
  private var bareSide: Int { bareCoreSide + 4 * layers }

  private var code: ReedSolomon {
    switch layers {
    case ...2: Self.code6
    case ...8: Self.code8
    case ...22: Self.code10
    default: Self.code12
    }
  }

  /// Layers two modules thick, from the outermost, each anticlockwise from its top left corner.
  private func spiral() -> [CodewordMap.Bit] {
    let side = side
    let lines = (0..<side).filter { isCompact || !($0 - side / 2).isMultiple(of: 16) }
    let last = lines.count - 1
    var bits: [CodewordMap.Bit] = []
    for inset in stride(from: 0, to: 2 * layers, by: 2) {
      var places = (inset...last - inset - 2).flatMap { [(x: inset, y: $0), (x: inset + 1, y: $0)] }
      for _ in 0..<4 {
        bits += places.map { CodewordMap.Bit(module: Int32(lines[$0.y] * side + lines[$0.x])) }
        places = places.map { (x: $0.y, y: last - $0.x) }
      }
    }
    // The modules that are left over come first.
    return bits.suffix(wordCount * code.field.wordBits)
  }
}
