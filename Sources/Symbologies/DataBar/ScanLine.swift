/// The measured widths of alternating bars and spaces, of which it is not known which are which.
struct ScanLine {
  /// How far, in modules, a measure from edge to similar edge may be from a whole number.
  private static let tolerance: Float = 0.47
  /// By what share the module may grow over one character of a bent label, the likeliest first.
  private static let drifts: [Float] = [0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3, -0.45, 0.45, -0.6, 0.6]
  /// What a drift of 1 counts for, against the squared modules by which measures are off.
  private static let driftPenalty: Float = 1.5
  /// Keeps sums finite.
  private static let greatestWidth: Float = 1e20

  /// Whether the module may drift along the line, and any measure is rounded. What is read so needs other proof.
  let isLenient: Bool
  private let widths: [Float]
  /// The distance of each element's leading edge from the line's beginning, and then of the line's end.
  let edges: [Float]

  /// What is not a usable width is taken as 0.
  init(_ measured: UnsafeBufferPointer<Float>, isLenient: Bool = false) {
    self.isLenient = isLenient
    widths = measured.map { $0 > 0 && $0 < Self.greatestWidth ? $0 : 0 }
    var edges: [Float] = [0]
    edges.reserveCapacity(widths.count + 1)
    for width in widths { edges.append(edges[edges.count - 1] + width) }
    self.edges = edges
  }

  var count: Int { widths.count }

  /// NaN beyond the line's ends, so that no comparison holds there.
  subscript(index: Int) -> Float { widths.indices.contains(index) ? widths[index] : .nan }

  /// The width of `count` elements. `step` is 1 along the line, or -1 against it.
  func width(from first: Int, count: Int, step: Int) -> Float {
    let low = step > 0 ? first : first - count + 1
    guard low >= 0, low + count <= widths.count else { return .nan }
    return edges[low + count] - edges[low]
  }

  /// The modules of an element and the next together, which ink spread does not change.
  func pair(at first: Int, step: Int, module: Float) -> Int? {
    let measured = (self[first] + self[first + step]) / module
    guard measured > 1.5, measured < 20 else { return nil }
    let whole = Int(measured + 0.5)
    return isLenient || abs(measured - Float(whole)) <= Self.tolerance ? whole : nil
  }

  /// The modules of each of an even number of elements, if the first had none.
  ///
  /// Pairs give the widths only up to a constant, which is added to every other one and taken from the rest.
  func relativeWidths(from first: Int, count: Int, step: Int, modules: Int) -> [Int]? {
    let length = width(from: first, count: count, step: step)
    var best: (widths: [Int]?, error: Float) = (nil, .infinity)
    for drift in Self.drifts.prefix(isLenient ? .max : 1) {
      var result = [Int](repeating: 0, count: count)
      var error = Self.driftPenalty * drift * drift
      var along: Float = 0
      for index in 1..<count {
        let element = first + (index - 1) * step
        let measured = self[element] + self[element + step]
        let module = length / Float(modules) * (1 + drift * ((along + measured / 2) / length - 0.5))
        guard let sum = pair(at: element, step: step, module: module) else {
          error = .infinity
          break
        }
        result[index] = sum - result[index - 1]
        error += (measured / module - Float(sum)) * (measured / module - Float(sum))
        along += self[element]
      }
      if error < best.error, result.reduce(0, +) == modules { best = (result, error) }
    }
    return best.widths
  }
}
