extension QRVersion {
  /// Whether a module of the function patterns is dark. Nil for data and format information.
  func fixedModule(x: Int, y: Int) -> Bool? {
    if let isDark = Self.finder(dx: x - 3, dy: y - 3) { return isDark }
    switch self {
    case .model1: return bothModelsModule(x: x, y: y)
    case .model2(let number): return model2Module(x: x, y: y, number: number)
    case .micro: return x == 0 || y == 0 ? (x + y).isMultiple(of: 2) : nil  // timing patterns
    case .rectangular: return rectangularModule(x: x, y: y)
    }
  }

  /// A finder pattern with its separator, from its centre.
  private static func finder(dx: Int, dy: Int) -> Bool? {
    let ring = max(abs(dx), abs(dy))
    return ring <= 4 ? ring != 2 && ring != 4 : nil
  }

  /// A five-module alignment pattern, from its centre.
  private static func alignment(dx: Int, dy: Int) -> Bool? {
    let ring = max(abs(dx), abs(dy))
    return ring <= 2 ? ring != 1 : nil
  }

  private func bothModelsModule(x: Int, y: Int) -> Bool? {
    let side = columns
    if let isDark = Self.finder(dx: x - (side - 4), dy: y - 3) { return isDark }
    if let isDark = Self.finder(dx: x - 3, dy: y - (side - 4)) { return isDark }
    if x == 6 || y == 6 { return (x + y).isMultiple(of: 2) }  // timing patterns
    if x == 8, y == side - 8 { return true }  // the dark module
    return nil
  }

  private func model2Module(x: Int, y: Int, number: Int) -> Bool? {
    if let isDark = bothModelsModule(x: x, y: y) { return isDark }
    let side = columns
    let (near, far) = (min(x, y), max(x, y))
    if number >= 7, near < 6, far >= side - 11 {
      let versionInformation = BCH.version.encode(number)
      return versionInformation >> (near * 3 + far - (side - 11)) & 1 == 1
    }

    let centres = QRTables.alignmentCentres[number - 1]
    guard let column = centres.first(where: { abs($0 - x) <= 2 }),
      let row = centres.first(where: { abs($0 - y) <= 2 })
    else { return nil }
    let wouldCoverFinder = min(column, row) == 6 && (column == row || max(column, row) == side - 7)
    return wouldCoverFinder ? nil : Self.alignment(dx: x - column, dy: y - row)
  }

  private func rectangularModule(x: Int, y: Int) -> Bool? {
    let (right, bottom) = (columns - 1, rows - 1)
    if let isDark = Self.alignment(dx: x - (right - 2), dy: y - (bottom - 2)) { return isDark }  // sub-finder
    if x >= right - 1, y <= 1 { return x == right || y == 0 }  // corner finders
    if x <= 1, y >= bottom - 1 { return x == 0 || y == bottom }

    let fromEdge = min(y, bottom - y)
    for centre in QRTables.rectangularAlignmentColumns(width: columns) where abs(x - centre) <= 1 {
      if fromEdge <= 2 { return x != centre || fromEdge != 1 }  // alignment pattern
      if x == centre { return y.isMultiple(of: 2) }  // the timing pattern between two of them
    }
    if fromEdge == 0 { return x.isMultiple(of: 2) }  // timing patterns
    if x == 0 || x == right { return y.isMultiple(of: 2) }
    return nil
  }
}
