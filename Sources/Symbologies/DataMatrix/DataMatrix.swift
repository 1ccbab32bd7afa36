/// Data Matrix ECC 200 (ISO/IEC 16022), with the rectangular extension DMRE (ISO/IEC 21471).
package enum DataMatrix {
  /// The squares, then the rectangles, which are wider than high.
  package static let sizes: [(columns: Int, rows: Int)] = DataMatrixSize.all.map { ($0.columns, $0.rows) }

  /// Decodes a grid whose solid L runs along its left and bottom.
  package static func decode(_ grid: SoftGrid) throws(DecodeFailure) -> Payload {
    guard grid.isComplete, let size = DataMatrixSize.find(columns: grid.columns, rows: grid.rows) else {
      throw .size
    }
    let layout = DataMatrixLayout.of(size)
    for blocks in layout.interleavings {
      guard let (data, margin) = correct(blocks, of: grid, map: layout.map) else { continue }
      return try DataMatrixStream.parse(data, margin: margin)
    }
    throw .errorCorrection
  }

  /// Whether a module of the data regions' borders is dark. Nil inside them, or if there is no such module.
  package static func fixedModule(x: Int, y: Int, columns: Int, rows: Int) -> Bool? {
    guard let size = DataMatrixSize.find(columns: columns, rows: rows) else { return nil }
    guard (0..<columns).contains(x), (0..<rows).contains(y) else { return nil }
    let (column, row) = (x % size.regionColumns, y % size.regionRows)
    if column == 0 || row == size.regionRows - 1 { return true }  // the solid L
    if row == 0 { return column.isMultiple(of: 2) }  // the clock tracks
    if column == size.regionColumns - 1 { return !row.isMultiple(of: 2) }
    return nil
  }

  private static func correct(_ blocks: [Block], of grid: SoftGrid, map: CodewordMap)
    -> (data: [UInt8], margin: Float)?
  {
    var data = [UInt8](repeating: 0, count: blocks.reduce(0) { $0 + $1.dataCount })
    var margin: Float = 1
    for block in blocks {
      var sampled = map.sample(block, from: grid)
      guard let unspent = sampled.correct() else { return nil }
      margin = min(margin, unspent)
      for index in 0..<block.dataCount { data[block.words[index]] = UInt8(sampled.words[index]) }
    }
    return (data, margin)
  }
}
