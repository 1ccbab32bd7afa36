import BarcodeModel

/// PDF417 (ISO/IEC 15438), from its codewords on.
package enum PDF417 {
  /// A codeword as it was sampled.
  package struct Codeword: Equatable, Sendable {
    /// From 0 to 928.
    package var value: Int
    /// How plainly it beat the next best value: 0 is a guess, and 1 or more leaves no doubt.
    package var confidence: Float

    package init(value: Int, confidence: Float) {
      self.value = value
      self.confidence = confidence
    }
  }

  package enum Failure: Error, Equatable, Sendable {
    /// The damage is too great to correct safely.
    case errorCorrection
    /// The corrected codewords are empty, or break the symbology's rules.
    case payload
    /// It belongs to a linear symbol outside GS1, as in TLC39, and means nothing without that.
    case linkedPart
  }

  /// What the row indicators say.
  package struct Shape: Equatable, Sendable {
    package let rows: Int
    /// Of data, without the row indicators.
    package let columns: Int
    /// Of error correction.
    package let level: Int

    package var checkCount: Int { 2 << level }

    /// Nil if no symbol has this shape.
    package init?(rows: Int, columns: Int, level: Int) {
      guard (3...90).contains(rows), (1...30).contains(columns), (0...8).contains(level) else { return nil }
      self.rows = rows
      self.columns = columns
      self.level = level
      guard (checkCount + 1...PrimeBlock.longest).contains(rows * columns) else { return nil }
    }
  }

  package static let codewordModules: Int = 17
  package static let startPattern: UInt32 = 0b1_1111_1110_1010_1000
  /// Without the bar of one module that ends it.
  package static let stopPattern: UInt32 = 0b1_1111_1101_0001_0100

  private static let padding: Int = 900

  /// `codewords` are those of the data columns, row by row.
  package static func decode(_ codewords: [Codeword], shape: Shape) throws(Failure) -> Payload {
    guard codewords.count == shape.rows * shape.columns else { throw .errorCorrection }
    var block = PrimeBlock(codewords, checkCount: shape.checkCount)
    guard let margin = block.correct() else { throw .errorCorrection }
    var stream = PDF417Stream(try message(in: block))
    return try stream.payload(format: .pdf417, margin: margin)
  }

  /// The first codeword counts the data codewords. Some encoders leave it 0, or count the wrong things.
  private static func message(in block: PrimeBlock) throws(Failure) -> ArraySlice<Int> {
    let data = block.words.dropLast(block.checkCount)
    let stated = data[0]
    guard stated != data.count else { return data.dropFirst() }
    // A misread row indicator may understate the check words, some of which would be taken for data.
    guard !block.hasSpareCheckWord else { throw .errorCorrection }
    guard (1..<data.count).contains(stated) else { return data.dropFirst() }
    guard data[stated...].allSatisfy({ $0 == padding }) else { throw .payload }
    return data[1..<stated]
  }
}
