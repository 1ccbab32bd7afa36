/// The QR family: models 1 and 2 and Micro QR (ISO/IEC 18004), and rMQR (ISO/IEC 23941).
package enum QRCode {
  /// The sizes of rMQR, in the order of its version indicator.
  package static let rectangularSizes: [(columns: Int, rows: Int)] = QRTables.rectangular.map {
    ($0.columns, $0.rows)
  }

  /// The modules at an rMQR's top left that hold its finder and one copy of its format information.
  package static let rectangularHead: (columns: Int, rows: Int) = (12, 7)

  /// The size that an rMQR declares in its ``rectangularHead``. Nil if it is not plain to read.
  package static func rectangularSize(head: SoftGrid) -> (columns: Int, rows: Int)? {
    guard head.isComplete, (head.columns, head.rows) == rectangularHead,
      let version = QRFormatInformation.rectangularVersion(head: head)
    else { return nil }
    return (version.columns, version.rows)
  }

  /// Decodes whichever member of the family has the grid's size.
  package static func decode(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    guard grid.isComplete, let version = QRVersion(columns: grid.columns, rows: grid.rows) else {
      throw .size
    }
    var failure = DecodeFailure.formatInformation
    for match in QRFormatInformation.of(version).matches(in: grid) {
      do {
        return try decode(grid, as: match)
      } catch {
        if failure != .payload { failure = error }
      }
    }
    throw failure
  }

  /// Whether a module is dark in every symbol of this size, or nil if it varies or there is no such module.
  ///
  /// A size that both models have is taken as model 2. Model 1 lacks its alignment patterns and version
  /// information.
  package static func fixedModule(x: Int, y: Int, columns: Int, rows: Int) -> Bool? {
    guard let version = QRVersion(columns: columns, rows: rows) else { return nil }
    guard (0..<columns).contains(x), (0..<rows).contains(y) else { return nil }
    return version.fixedModule(x: x, y: y)
  }

  /// The rows, which are also the columns, of a model 2 symbol's alignment patterns. Empty if it has none.
  package static func alignmentCentres(side: Int) -> [Int] {
    guard case .model2(let number) = QRVersion(columns: side, rows: side) else { return [] }
    return QRTables.alignmentCentres[number - 1]
  }

  private static func decode(_ grid: SoftGrid, as match: QRFormatInformation.Match) throws(DecodeFailure)
    -> Payload
  {
    let format = match.format
    let layout = QRLayout.of(format.version, level: format.level)
    var data: [UInt8] = []
    var margin: Float = 1
    var fitsHigherLevel = !match.isCertain
    for block in layout.blocks {
      var sampled = layout.map.sample(block, from: grid, mask: format.mask)
      if format.version == .micro(1) {
        // M1 has two check words. One in 600,000 random fillings of its data modules is a true symbol.
        guard match.isCertain, sampled.isFlawless, grid.shows(format.version.fixedModule) else {
          throw .errorCorrection
        }
      } else {
        guard let unspent = sampled.correct() else { throw .errorCorrection }
        margin = min(margin, unspent)
      }
      fitsHigherLevel = fitsHigherLevel && sampled.hasSpareCheckWord
      data += sampled.words.prefix(block.dataCount).lazy.map { UInt8($0) }
    }
    guard !fitsHigherLevel else { throw .formatInformation }
    return try QRBitStream.parse(data, version: format.version, margin: margin)
  }
}
