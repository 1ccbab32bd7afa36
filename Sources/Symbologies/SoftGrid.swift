/// The sampled modules of one upright, unmirrored symbol, without its quiet zone.
///
/// A value above 0 is dark and one below is light. Its magnitude is the confidence, about 1 for a clean
/// module. 0 and NaN mean unknown.
package struct SoftGrid: Sendable {
  /// Keeps one very bright or very dark module from outvoting the others.
  private static let greatestConfidence: Float = 2

  package let columns: Int
  package let rows: Int
  /// Row by row.
  package var values: [Float]

  package init(columns: Int, rows: Int, values: [Float]) {
    self.columns = columns
    self.rows = rows
    self.values = values
  }

  package subscript(x: Int, y: Int) -> Float {
    get { values[y * columns + x] }
    set { values[y * columns + x] = newValue }
  }

  /// Whether there is one value for each module.
  var isComplete: Bool {
    let (area, overflowed) = columns.multipliedReportingOverflow(by: rows)
    return !overflowed && values.count == area
  }

  /// Whether every module of a pattern has the right colour. The pattern says, by x and y, which are dark.
  func shows(_ pattern: (Int, Int) -> Bool?) -> Bool {
    values.indices.allSatisfy { index in
      guard let isDark = pattern(index % columns, index / columns) else { return true }
      return isDark ? values[index] > 0 : values[index] < 0
    }
  }

  /// A value that is safe to compute with.
  func bounded(at index: Int) -> Float {
    let value = values[index]
    if value.isNaN { return 0 }
    return min(max(value, -Self.greatestConfidence), Self.greatestConfidence)
  }
}
