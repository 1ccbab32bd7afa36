import BarcodeModel

/// A verified linear symbol, with the lines across one candidate that showed it.
struct CrossedSymbol {
  /// In modules. A value that only so thin a strip shows, this near to another value in the same bars, is a
  /// blemish in those bars rather than a symbol stacked on them.
  private static let stray: (thickness: Float, distance: Float) = (5, 12)

  var symbol: VerifiedSymbol
  /// In samples along the lines.
  let span: ClosedRange<Float>
  /// In pixels down the bars from the middle line.
  var heights: ClosedRange<Float>

  mutating func extend(to offset: Float) {
    heights = min(heights.lowerBound, offset)...max(heights.upperBound, offset)
  }

  func isStray(among others: [CrossedSymbol], module: Float) -> Bool {
    guard heights.upperBound - heights.lowerBound < Self.stray.thickness * module else { return false }
    let reach = Self.stray.distance * module
    let nearby = (heights.lowerBound - reach)...(heights.upperBound + reach)
    return others.contains { other in
      let rival = other.symbol.barcode
      return rival.format == symbol.barcode.format && !rival.hasSameValue(as: symbol.barcode)
        && other.span.overlaps(span) && other.heights.overlaps(nearby)
    }
  }
}
