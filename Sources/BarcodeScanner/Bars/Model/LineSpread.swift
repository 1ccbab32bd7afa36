import Glibc

/// What a camera makes of a thin line. It can have any shape: that of defocus, of a smear or of a double image.
struct LineSpread {
  static let radius: Int = 7
  static let tapCount: Int = 2 * radius + 1

  /// A camera's sharpening gives slightly negative taps.
  private static let leastTap: Float = -0.06
  private static let places: SIMD16<Float> = SIMD16((0..<16).map(Float.init)) - Float(radius)

  /// From `-radius` to `radius` samples. They add up to 1.
  private var taps: SIMD16<Float> = .zero

  /// A Gaussian. The deviation is in samples.
  init(deviation: Float) {
    let spread = deviation * Float(2).squareRoot()
    for tap in 0..<Self.tapCount {
      let distance = Float(tap - Self.radius)
      taps[tap] = erf((distance + 0.01) / spread) - erf((distance - 0.01) / spread)
    }
    taps /= taps.sum()
  }

  /// The standard deviation, in samples.
  var deviation: Float {
    let distances = Self.places - (taps * Self.places).sum()
    return max((taps * distances * distances).sum(), 0).squareRoot()
  }

  var mirrored: LineSpread {
    var mirrored = self
    for tap in 0..<Self.tapCount { mirrored.taps[tap] = taps[Self.tapCount - 1 - tap] }
    return mirrored
  }

  /// Its overlap with itself at each shift from 0 on.
  var autocorrelation: [Float] {
    (0..<Self.tapCount).map { shift in (shift..<Self.tapCount).reduce(0) { $0 + taps[$1] * taps[$1 - shift] }
    }
  }

  /// Adds to the taps, and scales them back to a sum of 1.
  mutating func adjust(by changes: some Sequence<Float>) {
    var changed = taps
    for (tap, change) in zip(0..<Self.tapCount, changes) {
      changed[tap] = max(taps[tap] + change, Self.leastTap)
    }
    // A much smaller sum is a fit that has failed.
    if changed.sum() > 0.2 { taps = changed / changed.sum() }
  }

  /// Tap `t` takes the value `t - radius` samples ahead. The samples within a radius of either end come out as 0.
  func applied(to values: [Float]) -> [Float] {
    var result = [Float](repeating: 0, count: values.count)
    let count = max(values.count - 2 * Self.radius, 0)
    values.withUnsafeBufferPointer { source in
      result.withUnsafeMutableBufferPointer { target in
        for tap in 0..<Self.tapCount {
          let weight = taps[tap]
          for index in 0..<count { target[index &+ Self.radius] += weight * source[index &+ tap] }
        }
      }
    }
    return result
  }
}
