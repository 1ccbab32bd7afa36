import TestSupport
import Testing

@testable import Symbologies

struct DamageTests {
  static let larger = [Symbol.qr(3, level: 2), .qr(5, level: 4), .rMQR(19), .dataMatrix(8), .dataMatrix(16)]
  static let smallest = Symbol.allMicro + [.qr(1), .rMQR(1), .dataMatrix(1), .dataMatrix(2), .dataMatrix(25)]

  @Test(arguments: larger)
  func halfAsManyWrongWordsAsCheckWordsAreCorrected(symbol: Symbol) throws {
    let payloads = try readSpoilt(symbol, words: { $0 / 2 }, by: { value in -value })
    #expect(payloads.allSatisfy { $0?.margin == 0 })
  }

  @Test(arguments: larger, [0, Float.nan])
  func unknownWordsMayTakeAllButFourCheckWords(symbol: Symbol, unknown: Float) throws {
    #expect(try !readSpoilt(symbol, words: { $0 - 4 }, by: { _ in unknown }).contains(nil))
  }

  @Test(arguments: larger)
  func faintWrongWordsAreCorrectedBeyondHalfAndSureOnesAreNot(symbol: Symbol) throws {
    #expect(try !readSpoilt(symbol, words: { $0 * 2 / 3 }, by: { value in -0.3 * value }).contains(nil))
    #expect(try readSpoilt(symbol, words: { $0 * 2 / 3 }, by: { value in -value }).allSatisfy { $0 == nil })
  }

  @Test(arguments: [Symbol.dataMatrix(1), .micro(2)])
  func aTinySymbolSurvivesOneWrongWord(symbol: Symbol) throws {
    #expect(try !readSpoilt(symbol, words: { _ in 1 }, by: { value in -value }).contains(nil))
  }

  @Test(arguments: smallest + larger + [.aztec(1), .aztec(3), .aztec(5)])
  func risingNoiseGivesTheTruthAndThenNothing(symbol: Symbol) throws {
    var random = SeededGenerator(seed: 4)
    let messages = symbol.messages(20, using: &random)
    var reads: [Int] = []
    for (grid, message) in zip(try symbol.grids(messages), messages) {
      for level in 0..<10 {
        var noisy = grid
        for index in grid.values.indices {
          noisy.values[index] += (random.signedUnit() + random.signedUnit()) * (0.35 + 0.15 * Float(level))
        }
        guard let payload = try? symbol.decode(noisy) else { continue }
        #expect(payload.bytes == message)
        reads.append(level)
      }
    }
    #expect(reads.count { $0 == 0 } == messages.count)
    #expect(reads.count { $0 == 9 } < messages.count / 2)
  }

  @Test(arguments: smallest.dropFirst() + [.qr(2), .dataMatrix(3), .aztec(1)])
  func randomDataBetweenPerfectPatternsGivesNoValue(symbol: Symbol) throws {
    var random = SeededGenerator(seed: 5)
    var grid = try symbol.grid("1")
    let modules = (0..<symbol.layout.map.wordCount).flatMap(symbol.modules)
    for round in 0..<2000 {
      for module in modules {
        let value = random.signedUnit()
        grid.values[module] = [value, value > 0 ? 1 : -1, value * value * value][round % 3]
      }
      #expect(throws: DecodeFailure.errorCorrection) { try symbol.decode(grid) }
    }
  }

  @Test(arguments: smallest + larger + [.aztec(1), .aztec(5)])
  func randomAndFlatGridsGiveNoValue(symbol: Symbol) {
    var random = SeededGenerator(seed: 6)
    let area = symbol.columns * symbol.rows
    let odd: [Float] = [
      0, 1, -1, .nan, .infinity, -.infinity, .greatestFiniteMagnitude, .leastNonzeroMagnitude,
    ]
    var fillings = odd.map { [Float](repeating: $0, count: area) }
    for _ in 0..<30 {
      fillings.append((0..<area).map { _ in random.signedUnit() })
      fillings.append((0..<area).map { _ in odd[Int(random.next() % 8)] })
    }
    for values in fillings {
      let grid = SoftGrid(columns: symbol.columns, rows: symbol.rows, values: values)
      #expect(throws: DecodeFailure.self) { try symbol.decode(grid) }
    }
  }

  @Test(arguments: smallest)
  func aFaintSymbolReadsLikeAClearOne(symbol: Symbol) throws {
    var grid = try symbol.grid("123")
    grid.values = grid.values.map { $0 / 1000 }
    #expect(try symbol.decode(grid).bytes == Array("123".utf8))
  }

  @Test func m1IsReadOnlyIfEveryModuleIsRight() throws {
    let symbol = Symbol.micro(1)
    let clean = try symbol.grid("12345")
    let format = QRFormatInformation.of(.micro(1)).copies[0]
    for index in clean.values.indices where !format.contains(index) {
      for factor: Float in [-1, 0] {
        var grid = clean
        grid.values[index] *= factor
        #expect(throws: DecodeFailure.errorCorrection) { try symbol.decode(grid) }
      }
    }
  }

  @Test(arguments: [Symbol.qr(2), .rMQR(12)], [0, 1])
  func oneCopyOfTheFormatInformationIsEnough(symbol: Symbol, lost: Int) throws {
    var grid = try symbol.grid("COPY")
    let version = try #require(QRVersion(columns: grid.columns, rows: grid.rows))
    let copies = QRFormatInformation.of(version).copies
    for module in copies[lost] { grid.values[module] = 0 }
    for module in copies[1 - lost].prefix(6) { grid.values[module] *= -0.1 }
    #expect(try symbol.decode(grid).bytes == Array("COPY".utf8))
  }

  /// Read as level L, this full symbol's first check words would be parsed as data.
  @Test func damagedFormatInformationDoesNotLowerTheLevel() throws {
    let messages = (0..<300).map { Array(String(1_000_000_007 * $0 + 100_000_000_000_000_000).utf8) }
    let symbol = Symbol.micro(3, level: 2)
    let lower = try Symbol.micro(3, level: 1).grid("1", ["--mask=0"])
    let format = QRFormatInformation.of(.micro(3)).copies[0]
    for (var grid, message) in zip(try symbol.grids(messages, ["--mask=0"]), messages) {
      for module in format.filter({ grid.values[$0] != lower.values[$0] }).dropFirst(2) {
        grid.values[module] *= -1
      }
      if let payload = try? symbol.decode(grid) { #expect(payload.bytes == message) }
    }
  }

  @Test func noBlockGetsMoreTriesThanTheBoundAllowsFor() {
    #expect(
      (2...1664).map { SoftBlock.erasureCounts(checkCount: $0).count }.max() == Coincidence.erasureTries)
  }

  /// Spoils `words(check words)` codewords of every block. Whatever is read must be the message.
  private func readSpoilt(_ symbol: Symbol, words: (Int) -> Int, by spoil: (Float) -> Float) throws
    -> [Payload?]
  {
    var random = SeededGenerator(seed: 3)
    let messages = symbol.messages(20, using: &random)
    return zip(try symbol.grids(messages), messages).map { clean, message in
      var grid = clean
      for block in symbol.layout.blocks {
        for word in block.words.shuffled(using: &random).prefix(words(block.checkCount)) {
          for module in symbol.modules(ofWord: word) { grid.values[module] = spoil(grid.values[module]) }
        }
      }
      let payload = try? symbol.decode(grid)
      #expect(payload == nil || payload?.bytes == message)
      return payload
    }
  }
}

extension SeededGenerator {
  /// From -1 to 1.
  mutating func signedUnit() -> Float { Float(Int32(truncatingIfNeeded: next())) / 0x1p31 }
}
