import CZXing
import Symbologies
import TestSupport
import Testing

/// Clean symbols from zint, an encoder that shares no code with the decoders.
struct RoundTripTests {
  @Test(arguments: Symbol.all)
  func everySizeAndLevelGivesItsMessagesBack(symbol: Symbol) throws {
    var random = SeededGenerator(seed: UInt64(symbol.version))
    let messages = symbol.messages(symbol.columns * symbol.rows < 2000 ? 30 : 2, using: &random)
    let grids = try symbol.grids(messages)
    try #require(grids.count == messages.count)
    for (grid, message) in zip(grids, messages) {
      let payload = try symbol.decode(grid)
      #expect(payload.bytes == message)
      #expect(payload.segments == [.init(bytes: message, charset: .undeclared)])
      #expect(payload.margin == 1 && !payload.isGS1 && payload.part == nil)
    }
  }

  @Test(
    arguments: (1...40).map { Symbol.qr($0) } + Symbol.allMicro + Symbol.allRMQR + Symbol.allDataMatrix
      + Symbol.allAztec)
  func fixedModulesAreThoseThatZintDraws(symbol: Symbol) throws {
    let grid = try symbol.grid("1")
    let fixed = grid.values.indices.compactMap { index in
      symbol.fixedModule(x: index % grid.columns, y: index / grid.columns).map { (index, $0) }
    }
    #expect(fixed.count >= 36)
    #expect(fixed.filter { (grid.values[$0.0] > 0) != $0.1 }.map(\.0) == [])
  }

  @Test(arguments: [Symbol.qr(2), .qr(7, level: 3), .micro(4), .dataMatrix(7), .dataMatrix(30)])
  func zxingReadsTheSameBytes(symbol: Symbol) throws {
    var random = SeededGenerator(seed: 2)
    for grid in try symbol.grids(symbol.messages(40, using: &random)) {
      #expect(try symbol.decode(grid).bytes == zxingBytes(grid, symbol))
    }
  }

  @Test func eachMemberOfTheFamilyHasItsOwnFormat() throws {
    let formats = try [Symbol.qr(1), .micro(1), .rMQR(1), .dataMatrix(1)].map { try $0.read("7").format }
    #expect(formats == [.qr, .microQR, .rMQR, .dataMatrix])
  }

  @Test(arguments: Symbol.allRMQR)
  func anRMQRsHeadGivesItsSizeUnlessItIsDamaged(symbol: Symbol) throws {
    let grid = try symbol.grid("1")
    let (columns, rows) = QRCode.rectangularHead
    func size(flipping wrong: Int) -> [Int]? {
      var values = (0..<columns * rows).map { grid[$0 % columns, $0 / columns] }
      for row in 1..<1 + wrong { values[row * columns + 8] *= -1 }
      let head = SoftGrid(columns: columns, rows: rows, values: values)
      return QRCode.rectangularSize(head: head).map { [$0.columns, $0.rows] }
    }
    #expect(size(flipping: 0) == [symbol.columns, symbol.rows])
    #expect(size(flipping: 1) == [symbol.columns, symbol.rows])
    #expect(size(flipping: 4) == nil)
  }

  private func zxingBytes(_ grid: SoftGrid, _ symbol: Symbol) -> [UInt8]? {
    let (scale, margin) = (3, 4)
    let (width, height) = ((grid.columns + 2 * margin) * scale, (grid.rows + 2 * margin) * scale)
    var pixels = [UInt8](repeating: 255, count: width * height)
    for y in 0..<grid.rows * scale {
      for x in 0..<grid.columns * scale where grid[x / scale, y / scale] > 0 {
        pixels[(y + margin * scale) * width + x + margin * scale] = 0
      }
    }
    let format = symbol.isDataMatrix ? CZXING_DATA_MATRIX : grid.rows < 21 ? CZXING_MICRO_QR : CZXING_QR
    var request = CZXingRequest()
    request.formats = 1 << format.rawValue
    request.is_binary = true
    request.is_pure = true
    var result = CZXingResult()
    guard czxing_read(pixels, Int32(width), Int32(height), Int32(width), request, &result) else { return nil }
    return Array(UnsafeBufferPointer(start: result.bytes.start, count: result.bytes.count))
  }
}
