import Testing

@testable import Symbologies

/// The layouts that zint does not draw, and sizes that do not exist.
struct LayoutTests {
  @Test func model1IsRead() throws {
    let drawing = """
      #######.##.##.#######
      #.....#.......#.....#
      #.###.#.#...#.#.###.#
      #.###.#....##.#.###.#
      #.###.#...###.#.###.#
      #.....#.##....#.....#
      #######.#.#.#.#######
      ..........###........
      .#.#..#.....#..#..#.#
      #....#...##.##..#.#.#
      #.##.######.#..#.####
      #..#.#..###..#.#.....
      ##.##.##.#..#.#.#.#..
      ........##..##...#.#.
      #######....#.###..###
      #.....#....#.##.#..#.
      #.###.#..##.#.#.#.#.#
      #.###.#.##..###.##...
      #.###.#....#..#.#...#
      #.....#.#..#..#...#..
      #######..##.###...#.#
      """
    let payload = try QRCode.decode(SoftGrid(drawing: drawing))
    #expect(payload.bytes == Array("371516023604224949".utf8))
    #expect(payload.format == .qr && payload.margin == 1)
  }

  /// The totals are the standard's.
  @Test(
    arguments: zip(1..., [26, 46, 72, 100, 134, 170, 212, 256, 306, 358, 416, 476, 542, 610]).map { ($0, $1) }
  )
  func model1HasItsCodewordsOnFreeModules(number: Int, total: Int) {
    let version = QRVersion.model1(number)
    let map = QRLayout.of(version, level: 0).map
    #expect(map.wordCount == total)
    let modules = map.bits.dropFirst(4).map { Int($0.module) }
    #expect(Set(modules).count == modules.count)
    #expect(
      modules.allSatisfy { version.fixedModule(x: $0 % version.columns, y: $0 / version.columns) == nil })
  }

  @Test func bothInterleavingsOfTheLargestDataMatrixAreRead() throws {
    let symbol = Symbol.dataMatrix(24)
    let text = String(repeating: "Tray 7/", count: 150)
    let drawn = try symbol.grid(text)
    let (firstCheckWord, blocks) = (1558, 10)
    // Turning each round of check words by two, one way or the other, gives the interleaving that zint did not.
    let turned = [2, 8].map { shift in
      var grid = drawn
      for index in 0..<620 {
        let source = firstCheckWord + index - index % blocks + (index + shift) % blocks
        for (to, from) in zip(symbol.modules(ofWord: firstCheckWord + index), symbol.modules(ofWord: source))
        {
          grid.values[to] = drawn.values[from]
        }
      }
      return grid
    }
    #expect(try DataMatrix.decode(drawn).bytes == Array(text.utf8))
    #expect(turned.compactMap { try? DataMatrix.decode($0).bytes } == [Array(text.utf8)])
  }

  @Test(arguments: [(0, 0, 0), (-21, -21, 441), (21, 21, 440), (10, 10, 99), (19, 19, 361), (Int.max, 2, 4)])
  func aSizeThatNoSymbolHasIsRefused(columns: Int, rows: Int, count: Int) {
    let grid = SoftGrid(columns: columns, rows: rows, values: Array(repeating: 1, count: count))
    #expect(throws: DecodeFailure.size) { try QRCode.decode(grid) }
    #expect(throws: DecodeFailure.size) { try DataMatrix.decode(grid) }
    #expect(QRCode.fixedModule(x: -1, y: 0, columns: columns, rows: rows) == nil)
    #expect(DataMatrix.fixedModule(x: 0, y: 10, columns: columns, rows: rows) == nil)
  }

  @Test func onlyModel2HasAlignmentCentres() {
    #expect(QRCode.alignmentCentres(side: 45) == [6, 22, 38])
    #expect([17, 21, 44, 181].flatMap(QRCode.alignmentCentres) == [])
  }
}
