import CKernels
import Glibc

/// A symmetric blur in one direction.
struct BlurKernel {
  static let radius: Int = Int(CKERNELS_RADIUS)

  /// A camera's sharpening gives a fitted kernel slightly negative taps.
  private static let leastTap: Float = -0.06

  /// From the middle outwards.
  private var weights: SIMD8<Float> = .zero

  /// A smear of even weight, softened by a bell curve. `bell` is a standard deviation and `smear` a
  /// length, both in samples.
  init(bell: Float, smear: Float = 0) {
    let spread = bell * Float(2).squareRoot()
    let half = max(smear / 2, 0.01)
    for tap in 0...Self.radius {
      weights[tap] = erf((Float(tap) + half) / spread) - erf((Float(tap) - half) / spread)
    }
    weights /= 2 * weights.sum() - weights[0]
  }

  /// The standard deviation, in samples.
  var deviation: Float {
    let distances = SIMD8<Float>(0, 1, 2, 3, 4, 5, 6, 7)
    return max(2 * (weights * distances * distances).sum(), 0).squareRoot()
  }

  /// The kernel's overlap with itself at each shift from 0 on.
  var autocorrelation: [Float] {
    (0...2 * Self.radius).map { shift in
      (shift - Self.radius...Self.radius).reduce(0) { $0 + weights[abs($1)] * weights[abs($1 - shift)] }
    }
  }

  /// Adds to the outer taps. The middle one keeps the sum at 1.
  mutating func adjust(by changes: some Sequence<Float>) {
    for (tap, change) in zip(1...Self.radius, changes) {
      weights[tap] = (weights[tap] + change).clamped(to: Self.leastTap...0.5)
    }
    weights[0] = 0
    weights[0] = 1 - 2 * weights.sum()
  }

  /// The samples within a radius of either end come out as 0.
  func applied(to values: [Float]) -> [Float] {
    var result = [Float](repeating: 0, count: values.count)
    guard values.count > 2 * Self.radius else { return result }
    values.withUnsafeBufferPointer { source in
      result.withUnsafeMutableBufferPointer { target in
        guard let from = source.baseAddress, let to = target.baseAddress else { return }
        apply(from + Self.radius, into: to + Self.radius, count: source.count - 2 * Self.radius, step: 1)
      }
    }
    return result
  }

  /// `source` must be readable for `radius` steps beyond both ends.
  func apply(_ source: UnsafePointer<Float>, into target: UnsafeMutablePointer<Float>, count: Int, step: Int)
  {
    withUnsafeBytes(of: weights) {
      ckernels_convolve(source, target, count, step, $0.baseAddress?.assumingMemoryBound(to: Float.self))
    }
  }
}
