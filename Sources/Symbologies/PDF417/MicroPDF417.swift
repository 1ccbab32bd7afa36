/// MicroPDF417 (ISO/IEC 24728), which has PDF417's codewords between narrow row address patterns. The CC-A
/// component of a GS1 composite (ISO/IEC 24723) is built in the same way, in sizes of its own.
package enum MicroPDF417 {
  /// What one column holds. Addresses advance by a variant's rotation from one column of them to the next.
  package enum Part: Equatable, Sendable {
    case sideAddresses(turns: Int)
    case centreAddresses
    case data(column: Int)
  }

  /// The columns from left to right. A bar of one module follows them.
  package struct Layout: Equatable, Sendable {
    package let columns: Int
    /// Only the CC-A of three columns has none.
    package var hasLeftAddresses: Bool = true

    package var parts: [Part] {
      var parts = (0..<columns).map { Part.data(column: $0) }
      if columns > 2 { parts.insert(.centreAddresses, at: columns - 2) }
      if hasLeftAddresses { parts.insert(.sideAddresses(turns: 0), at: 0) }
      return parts + [.sideAddresses(turns: columns > 2 ? 2 : 1)]
    }

    package var modules: Int {
      columns * PDF417.codewordModules + (parts.count - columns) * addressModules + 1
    }
  }

  /// One size of symbol.
  package struct Variant: Equatable, Sendable {
    package let layout: Layout
    /// The left row addresses of its rows, counted from 0. An address also gives its row's cluster.
    package let addresses: Range<Int>
    package let isCompositeA: Bool
    let checkCount: Int
    let rotation: Int

    package func address(inRow row: Int, turns: Int) -> Int {
      (addresses.lowerBound + row + turns * rotation) % sideAddresses.count
    }
  }

  /// The standard counts addresses from 1.
  private typealias Size = (rows: Int, checks: Int, firstAddress: Int, rotation: Int)

  package static let addressModules: Int = 10

  package static let variants: [Variant] = variants(of: sizes, isCompositeA: false)
  package static let compositeAVariants: [Variant] = variants(of: compositeASizes, isCompositeA: true)

  private static func variants(of table: [[Size]], isCompositeA: Bool) -> [Variant] {
    zip(1..., table).flatMap { columns, sizes in
      sizes.map { size in
        Variant(
          layout: Layout(columns: columns, hasLeftAddresses: !(isCompositeA && columns == 3)),
          addresses: size.firstAddress - 1..<size.firstAddress - 1 + size.rows, isCompositeA: isCompositeA,
          checkCount: size.checks, rotation: size.rotation)
      }
    }
  }

  /// `codewords` are those of the data columns, row by row.
  package static func decode(_ codewords: [PDF417.Codeword], as variant: Variant) throws(PDF417.Failure)
    -> Payload
  {
    guard codewords.count == variant.layout.columns * variant.addresses.count else { throw .errorCorrection }
    var block = PrimeBlock(codewords, checkCount: variant.checkCount)
    // All zeros are a valid block, and are what a blank area gives.
    guard let margin = block.correct(), block.words.contains(where: { $0 != 0 }) else {
      throw .errorCorrection
    }
    let data = block.words.dropLast(variant.checkCount)
    if variant.isCompositeA { return try CompositeBitStream.payload(codewords: data, margin: margin) }
    var stream = PDF417Stream(data)
    return try stream.payload(format: .microPDF417, margin: margin)
  }

  /// The modules of each left or right address. The leftmost is the highest of ten bits, and 1 is a bar.
  package static let sideAddresses: [UInt32] = [
    0x322, 0x3a2, 0x3b2, 0x332, 0x372, 0x37a, 0x33a, 0x3ba, 0x39a, 0x3da, 0x3ca, 0x38a, 0x30a,
    0x31a, 0x312, 0x392, 0x3d2, 0x3d6, 0x3d4, 0x394, 0x3b4, 0x3a4, 0x3a6, 0x3ae, 0x3ac, 0x3a8,
    0x328, 0x32c, 0x32e, 0x326, 0x336, 0x3b6, 0x396, 0x316, 0x314, 0x334, 0x374, 0x364, 0x366,
    0x36e, 0x36c, 0x368, 0x348, 0x358, 0x35c, 0x35e, 0x34e, 0x34c, 0x344, 0x346, 0x342, 0x362,
  ]

  package static let centreAddresses: [UInt32] = [
    0x2ce, 0x24e, 0x26e, 0x22e, 0x226, 0x236, 0x216, 0x212, 0x21a, 0x23a, 0x232, 0x222, 0x262,
    0x272, 0x27a, 0x2fa, 0x2f2, 0x2f6, 0x276, 0x274, 0x264, 0x266, 0x246, 0x242, 0x2c2, 0x2e2,
    0x2e6, 0x2e4, 0x2ec, 0x26c, 0x22c, 0x228, 0x268, 0x2e8, 0x2c8, 0x2cc, 0x2c4, 0x2c6, 0x286,
    0x28e, 0x28c, 0x29c, 0x298, 0x2b8, 0x2b0, 0x290, 0x2d0, 0x250, 0x258, 0x25c, 0x2dc, 0x2de,
  ]

  /// For one to four columns.
  private static let compositeASizes: [[Size]] = [
    [],
    [
      (5, 4, 39, 32), (6, 4, 1, 32), (7, 5, 32, 32), (8, 5, 8, 32), (9, 6, 14, 32), (10, 6, 43, 32),
      (12, 7, 20, 32),
    ],
    [(4, 4, 11, 32), (5, 5, 1, 32), (6, 6, 5, 32), (7, 7, 15, 32), (8, 7, 21, 32)],
    [(3, 4, 40, 32), (4, 5, 43, 32), (5, 6, 46, 32), (6, 7, 34, 32), (7, 8, 29, 32)],
  ]

  private static let sizes: [[Size]] = [
    [
      (11, 7, 1, 8), (14, 7, 8, 0), (17, 7, 36, 0), (20, 8, 19, 0), (24, 8, 9, 8), (28, 8, 25, 8),
    ],
    [
      (8, 8, 1, 0), (11, 9, 1, 8), (14, 9, 8, 0), (17, 10, 36, 0), (20, 11, 19, 0), (23, 13, 9, 8),
      (26, 15, 27, 8),
    ],
    [
      (6, 12, 1, 0), (8, 14, 7, 0), (10, 16, 15, 0), (12, 18, 25, 0), (15, 21, 37, 0), (20, 26, 1, 16),
      (26, 32, 1, 8), (32, 38, 21, 8), (38, 44, 15, 16), (44, 50, 1, 24),
    ],
    [
      (4, 8, 47, 24), (6, 12, 1, 0), (8, 14, 7, 0), (10, 16, 15, 0), (12, 18, 25, 0), (15, 21, 37, 0),
      (20, 26, 1, 16), (26, 32, 1, 8), (32, 38, 21, 8), (38, 44, 15, 16), (44, 50, 1, 24),
    ],
  ]
}
