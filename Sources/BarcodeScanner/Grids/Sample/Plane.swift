/// One value for each module of a grid.
struct Plane<Value> {
  let columns: Int
  let rows: Int
  var values: [Value]

  init(columns: Int, rows: Int, repeating value: Value) {
    self.columns = columns
    self.rows = rows
    values = [Value](repeating: value, count: columns * rows)
  }

  @inline(__always)
  init(columns: Int, rows: Int, value: (_ x: Int, _ y: Int) -> Value) {
    self.columns = columns
    self.rows = rows
    values = [Value](unsafeUninitializedCapacity: columns * rows) { buffer, count in
      for y in 0..<rows {
        for x in 0..<columns { buffer.initializeElement(at: y * columns + x, to: value(x, y)) }
      }
      count = columns * rows
    }
  }

  @inline(__always)
  subscript(x: Int, y: Int) -> Value {
    get { values[y &* columns &+ x] }
    set { values[y &* columns &+ x] = newValue }
  }

  @inline(__always)
  func contains(_ x: Int, _ y: Int) -> Bool { x >= 0 && y >= 0 && x < columns && y < rows }

  /// The value of the nearest module that exists.
  @inline(__always)
  subscript(nearX x: Int, y y: Int) -> Value { self[min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)] }

  @inline(__always)
  func map<Other>(_ transform: (Value) -> Other) -> Plane<Other> {
    Plane<Other>(columns: columns, rows: rows) { x, y in transform(self[x, y]) }
  }
}

/// Sums over any rectangle of a plane in constant time. What lies beyond the plane counts as nothing.
struct SummedArea<Value: SIMD<Float>> {
  private var sums: Plane<Value>

  @inline(__always)
  init(columns: Int, rows: Int, value: (_ x: Int, _ y: Int) -> Value) {
    sums = Plane(columns: columns + 1, rows: rows + 1, repeating: .zero)
    for y in 0..<rows {
      var rowSum = Value.zero
      for x in 0..<columns {
        rowSum += value(x, y)
        sums[x + 1, y + 1] = sums[x + 1, y] + rowSum
      }
    }
  }

  var total: Value { sums[sums.columns - 1, sums.rows - 1] }

  /// Both corners are included.
  @inline(__always)
  func sum(left: Int, top: Int, right: Int, bottom: Int) -> Value {
    let end = right &+ 1
    let below = bottom &+ 1
    // Few rectangles reach beyond the plane, and clamping costs more than the sum.
    guard left >= 0, top >= 0, end < sums.columns, below < sums.rows else {
      return sums[nearX: end, y: below] - sums[nearX: left, y: below] - sums[nearX: end, y: top]
        + sums[nearX: left, y: top]
    }
    return sums[end, below] - sums[left, below] - sums[end, top] + sums[left, top]
  }

  @inline(__always)
  func sum(aroundX x: Int, y: Int, radius: Int) -> Value {
    sum(left: x &- radius, top: y &- radius, right: x &+ radius, bottom: y &+ radius)
  }
}
