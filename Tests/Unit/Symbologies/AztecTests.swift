import TestSupport
import Testing

@testable import Symbologies

/// What only Aztec has. Its round trips are with the other matrix symbologies.
struct AztecTests {
  @Test(arguments: Symbol.allAztec)
  func theCoreGivesTheSideDespiteTwoWrongModules(symbol: Symbol) throws {
    var core = middle(of: try symbol.grid("CORE"))
    let ring = symbol.version <= 4 ? 5 : 7
    core[8, 7 - ring] *= -1
    core[7 + ring, 5] *= -1
    #expect(try Aztec.side(core: core) == symbol.rows)
  }

  @Test func everyRuneIsReadUnlessAModuleIsWrong() throws {
    let rows = try zintRows("AZRUNE", (0...255).map { Array(String($0).utf8) })
    for number in 0...255 {
      let modules = rows[number * 11..<number * 11 + 11].flatMap { $0.prefix(11) }
      var grid = SoftGrid(columns: 11, rows: 11, values: modules.map { $0 ? 1 : -1 })
      #expect(try Aztec.decode(grid).bytes == Array(String(1000 + number).utf8.dropFirst()))
      #expect(try Aztec.side(core: middle(of: grid)) == 11)
      grid.values[number % 121] *= -1
      #expect(throws: DecodeFailure.errorCorrection) { try Aztec.decode(grid) }
    }
  }

  /// One size for each length of codeword.
  @Test(arguments: [2, 8, 13, 27].map(Symbol.aztec))
  func wrongWordsAndFaintWordsAreCorrected(symbol: Symbol) throws {
    var random = SeededGenerator(seed: 7)
    let message = symbol.messages(1, using: &random)[0]
    let clean = try symbol.grids([message])[0]
    let wordCount = symbol.layout.map.wordCount
    let checkCount = wordCount - (try AztecModeMessage(in: clean).dataCount)
    let cases: [(words: Int, factor: Float, reads: Bool)] = [
      (checkCount / 2, -1, true), (checkCount * 2 / 3, -0.2, true), (checkCount * 2 / 3, -1, false),
    ]
    for (words, factor, reads) in cases {
      var grid = clean
      for module in (0..<wordCount).shuffled(using: &random).prefix(words).flatMap(symbol.modules) {
        grid.values[module] *= factor
      }
      #expect((try? Aztec.decode(grid).bytes) == (reads ? message : nil))
    }
  }

  @Test func aSymbolWithThreeCheckWordsIsReadOnlyIfFlawless() throws {
    let text = "ABCDEFGHIJKLMNOP"
    var grid = try Symbol.aztec(1).grid(text)
    try #require(try AztecModeMessage(in: grid).dataCount == 14)
    #expect(try Aztec.decode(grid).bytes == Array(text.utf8))
    grid[0, 7] *= -1
    #expect(throws: DecodeFailure.errorCorrection) { try Aztec.decode(grid) }
  }

  @Test func aMiscorrectedModeMessageDoesNotLengthenTheData() throws {
    let symbol = Symbol.aztec(2)
    var grid = try symbol.grid("SHORT")
    let longer = try symbol.grid("A LONGER ONE")
    for y in 4...14 {
      for x in 4...14 { grid[x, y] = longer[x, y] }
    }
    grid[9, 4] *= -1
    #expect(throws: DecodeFailure.formatInformation) { try Aztec.decode(grid) }
  }

  @Test(arguments: [1, 6].map(Symbol.aztec))
  func aSymbolThatProgramsReadersIsRead(symbol: Symbol) throws {
    #expect(try symbol.read("INIT", ["--init"]).bytes == Array("INIT".utf8))
  }

  private func middle(of grid: SoftGrid) -> SoftGrid {
    let offset = (grid.rows - 15) / 2
    let values = (0..<225).map { index in
      let (x, y) = (index % 15 + offset, index / 15 + offset)
      return min(x, y) >= 0 && max(x, y) < grid.rows ? grid[x, y] : -1
    }
    return SoftGrid(columns: 15, rows: 15, values: values)
  }
}
