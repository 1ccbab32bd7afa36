import BarcodeModel
import TestSupport
import Testing

@testable import Symbologies

/// The codewords of a symbol that zint drew.
private struct Stack {
  let codewords: [PDF417.Codeword]

  /// `starts` are the modules at which the data columns begin.
  init(_ rows: [[Bool]], starts: [Int], firstCluster: Int = 0) throws {
    codewords = try rows.indices.flatMap { row in
      try starts.map { start in
        let pattern = Self.pattern(rows[row], at: start, modules: 17)
        let value = try #require(PDF417.patterns[(firstCluster + row) % 3].firstIndex(of: pattern))
        return PDF417.Codeword(value: value, confidence: 5)
      }
    }
  }

  static func pattern(_ row: [Bool], at start: Int, modules: Int) -> UInt32 {
    row[start..<start + modules].reduce(0) { $0 << 1 | ($1 ? 1 : 0) }
  }
}

private func pdf417(_ message: [UInt8], columns: Int = 5, level: Int = 2, _ options: [String] = ["--binary"])
  throws -> (codewords: [PDF417.Codeword], shape: PDF417.Shape)
{
  let rows = try zintRows("PDF417", [message], ["--cols=\(columns)", "--secure=\(level)"] + options)
  let stack = try Stack(rows, starts: (0..<columns).map { 34 + 17 * $0 })
  return (stack.codewords, try #require(PDF417.Shape(rows: rows.count, columns: columns, level: level)))
}

private func read(_ text: String, _ options: [String]) throws -> Payload {
  let (codewords, shape) = try pdf417(Array(text.utf8), options)
  return try PDF417.decode(codewords, shape: shape)
}

private func parse(_ codewords: [Int]) throws(PDF417.Failure) -> Payload {
  var stream = PDF417Stream(codewords[...])
  return try stream.payload(format: .pdf417, margin: 1)
}

struct PDF417Tests {
  @Test func everyCompactionGivesItsMessageBack() throws {
    var random = SeededGenerator(seed: 417)
    let digits = (40...50).map { Array(repeating: UInt8(ascii: "0"), count: $0) + Array("907".utf8) }
    let bytes = (1...13).map { [UInt8](repeating: 0xff, count: $0) }
    for message in Symbol.qr(9).messages(120, using: &random) + digits + bytes + [Array(9...126)] {
      let level = Int.random(in: 0...6, using: &random)
      let (codewords, shape) = try pdf417(
        message, columns: Int.random(in: 8...14, using: &random), level: level)
      let payload = try PDF417.decode(codewords, shape: shape)
      #expect(payload == Payload(format: .pdf417, segments: [.init(bytes: message, charset: .undeclared)]))
    }
  }

  @Test func anECIDeclaresTheCharacterSet() throws {
    #expect(try read("Жук", ["--eci=7"]).segments == [.init(bytes: [0xb6, 0xe3, 0xda], charset: .eci(7))])
    let switched = try parse([1, 927, 26, 901, 0xc3, 0xa9])
    #expect(
      switched.segments == [
        .init(bytes: [65, 66], charset: .undeclared), .init(bytes: [0xc3, 0xa9], charset: .eci(26)),
      ])
  }

  @Test func aControlBlockSaysWhichPartItIs() throws {
    let second = try read("middle", ["--structapp=2,3,017053"])
    #expect(second.bytes == Array("middle".utf8))
    #expect(second.part == Barcode.Part(index: 1, count: 3, setID: "017053"))
    // Index 3 is 111 103. Without a count, only the last part tells how many there are.
    #expect(try parse([1, 928, 111, 103, 7]).part == Barcode.Part(index: 3, count: 0, setID: "007"))
    #expect(
      try parse([1, 928, 111, 103, 7, 923, 3, 64, 922]).part == Barcode.Part(index: 3, count: 4, setID: "007")
    )
    #expect(try parse([1, 928, 111, 100, 7, 922]).part == nil)
  }

  @Test(arguments: [
    [], [900], [903, 1], [1, 920], [902, 0], [901, 256], [924, 1, 2], [924, 899, 899, 899, 899, 899],
    [1, 913], [1, 927], [1, 928, 111],
  ])
  func dataThatBreaksTheRulesIsRefused(codewords: [Int]) {
    #expect(throws: PDF417.Failure.payload) { try parse(codewords) }
  }

  @Test func noCodewordsTrap() {
    var random = SeededGenerator(seed: 1)
    let accepted = (0..<20_000).count { _ in
      let codewords = (0..<Int.random(in: 0...24, using: &random)).map { _ in
        Int.random(in: Int.random(in: 0...4, using: &random) == 0 ? 900...928 : 0...899, using: &random)
      }
      return (try? parse(codewords)) != nil
    }
    #expect((1000..<19_000).contains(accepted))
  }

  @Test func aPartThatIsLinkedOutsideGS1IsRefused() {
    #expect(throws: PDF417.Failure.linkedPart) { try parse([918, 901, 1, 2, 3]) }
  }

  @Test(arguments: [(errors: 13, erasures: 0), (errors: 0, erasures: 28), (errors: 5, erasures: 17)])
  func errorsAndErasuresAreCorrected(damage: (errors: Int, erasures: Int)) throws {
    let message = Array("Twenty-one pallets for dock 12, to be kept below 8 degrees".utf8)
    var random = SeededGenerator(seed: 2)
    let (clean, shape) = try pdf417(message, level: 4)
    for _ in 0..<20 {
      var codewords = clean
      for (count, index) in clean.indices.shuffled(using: &random).prefix(damage.errors + damage.erasures)
        .enumerated()
      {
        let value = (clean[index].value + Int.random(in: 1...928, using: &random)) % 929
        codewords[index] = PDF417.Codeword(value: value, confidence: count < damage.errors ? 9 : 0)
      }
      #expect(try PDF417.decode(codewords, shape: shape).bytes == message)
    }
  }

  @Test(arguments: 0...3)
  func randomCodewordsGiveNothing(level: Int) throws {
    var random = SeededGenerator(seed: UInt64(level))
    let corrected = (0..<3000).count { _ in
      let codewords = (0..<30).map { _ in
        PDF417.Codeword(
          value: .random(in: 0...928, using: &random), confidence: .random(in: 0...2, using: &random))
      }
      var block = PrimeBlock(codewords, checkCount: 2 << level)
      return block.correct() != nil
    }
    #expect(corrected == 0)
  }

  @Test func twoCheckWordsCorrectNothingAndNeedEveryWordClear() throws {
    let (clean, shape) = try pdf417(Array("GATE 4".utf8), level: 0)
    var doubtful = clean
    doubtful[3].confidence = 0.2
    #expect(throws: PDF417.Failure.errorCorrection) { try PDF417.decode(doubtful, shape: shape) }
    doubtful[3].value += 1
    #expect(throws: PDF417.Failure.errorCorrection) { try PDF417.decode(doubtful, shape: shape) }
  }

  @Test func checkWordsAreNeverTakenForData() throws {
    let (codewords, shape) = try pdf417(Array("GATE 4".utf8), level: 3)
    let understated = try #require(PDF417.Shape(rows: shape.rows, columns: shape.columns, level: 2))
    #expect(throws: PDF417.Failure.errorCorrection) { try PDF417.decode(codewords, shape: understated) }
  }

  @Test(arguments: MicroPDF417.variants)
  func everyMicroVariantIsAsZintDrawsIt(variant: MicroPDF417.Variant) throws {
    let columns = variant.layout.columns
    let centre = variant.layout.parts.firstIndex(of: .centreAddresses).map { $0 - 1 }
    // A byte latch, and six bytes to five codewords. The last few are a codeword each.
    let room = columns * variant.addresses.count - variant.checkCount - 1
    let message = (0..<room / 5 * 6 + room % 5).map { UInt8(truncatingIfNeeded: 128 + $0 % 128) }
    let rows = try zintRows("MICROPDF417", [message], ["--binary", "--cols=\(columns)"])
    try #require(rows.count == variant.addresses.count)
    let starts = (0..<columns).map { 17 * $0 + ($0 >= centre ?? .max ? 20 : 10) }
    let stack = try Stack(rows, starts: starts, firstCluster: variant.addresses.lowerBound)
    #expect(try MicroPDF417.decode(stack.codewords, as: variant).bytes == message)

    for (row, address) in variant.addresses.enumerated() {
      func drawn(at start: Int) -> UInt32 { Stack.pattern(rows[row], at: start, modules: 10) }
      #expect(drawn(at: 0) == MicroPDF417.sideAddresses[address])
      #expect(
        drawn(at: variant.layout.modules - 11)
          == MicroPDF417.sideAddresses[variant.address(inRow: row, turns: centre == nil ? 1 : 2)])
      if let centre {
        #expect(
          drawn(at: starts[centre] - 10) == MicroPDF417.centreAddresses[variant.address(inRow: row, turns: 1)]
        )
      }
    }
  }

  @Test func aBlankAreaIsNoMicroSymbol() {
    let blank = [PDF417.Codeword](repeating: PDF417.Codeword(value: 0, confidence: 0), count: 11)
    #expect(throws: PDF417.Failure.errorCorrection) {
      try MicroPDF417.decode(blank, as: MicroPDF417.variants[0])
    }
  }
}
