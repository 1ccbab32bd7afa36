import CKernels

/// The normal equations of a small least-squares problem, solved by Gaussian elimination.
struct NormalEquations {
  let count: Int
  /// How far from the diagonal the matrix has entries.
  private let bandwidth: Int
  /// The upper triangle: each row from its diagonal entry on.
  private var matrix: [Float]
  var rightSide: [Float]

  init(count: Int, bandwidth: Int? = nil) {
    self.count = count
    self.bandwidth = bandwidth ?? count - 1
    matrix = [Float](repeating: 0, count: count * (self.bandwidth + 1))
    rightSide = [Float](repeating: 0, count: count)
  }

  /// - Precondition: `column` is at least `row`, and within the bandwidth of it.
  subscript(row: Int, column: Int) -> Float {
    get { matrix[row * bandwidth + column] }
    set { matrix[row * bandwidth + column] = newValue }
  }

  /// Adds a weighted observation: the unknowns from `first` on, each times its factor, add up to `value`.
  mutating func add(_ factors: [Float], from first: Int, equals value: Float, weight: Float) {
    for row in factors.indices {
      let factor = weight * factors[row]
      for column in row..<factors.count { self[first + row, first + column] += factor * factors[column] }
      rightSide[first + row] += factor * value
    }
  }

  /// All zeros if the equations do not determine the unknowns.
  consuming func solved() -> [Float] {
    for pivot in 0..<count {
      guard self[pivot, pivot] > 1e-12 else { return [Float](repeating: 0, count: count) }
      let end = min(count, pivot + bandwidth + 1)
      for row in pivot + 1..<end {
        let factor = self[pivot, row] / self[pivot, pivot]
        for column in row..<end { self[row, column] -= factor * self[pivot, column] }
        rightSide[row] -= factor * rightSide[pivot]
      }
    }
    for row in (0..<count).reversed() {
      for column in row + 1..<min(count, row + bandwidth + 1) {
        rightSide[row] -= self[row, column] * rightSide[column]
      }
      rightSide[row] /= self[row, row]
    }
    return rightSide.allSatisfy(\.isFinite) ? rightSide : [Float](repeating: 0, count: count)
  }
}

extension NormalEquations {
  /// From each unknown's effect on all of the observed values.
  init(effects: [ArraySlice<Float>], explaining values: ArraySlice<Float>) {
    self.init(count: effects.count)
    for row in effects.indices {
      for column in row..<count { self[row, column] = Self.dot(effects[row], effects[column]) }
      rightSide[row] = Self.dot(effects[row], values)
    }
  }

  private static func dot(_ left: ArraySlice<Float>, _ right: ArraySlice<Float>) -> Float {
    left.withUnsafeBufferPointer { left in
      right.withUnsafeBufferPointer { right in
        ckernels_dot(left.baseAddress, right.baseAddress, min(left.count, right.count))
      }
    }
  }
}

extension Comparable {
  func clamped(to range: ClosedRange<Self>) -> Self { min(max(self, range.lowerBound), range.upperBound) }
}
