import CKernels
import Glibc

/// A blur in one direction: a smear of even weight, softened by a bell curve.
struct BlurKernel {
  static let radius: Int = Int(CKERNELS_RADIUS)

  /// From the middle outwards.
  private var weights: SIMD8<Float> = .zero

  /// `bell` is a standard deviation and `smear` a length, both in samples.
  init(bell: Float, smear: Float = 0) {
    let (spread, half) = (bell * Float(2).squareRoot(), max(smear / 2, 0.01))
    for tap in 0...Self.radius {
      weights[tap] = erf((Float(tap) + half) / spread) - erf((Float(tap) - half) / spread)
    }
    weights /= 2 * weights.sum() - weights[0]
  }

  /// `source` must be readable for `radius` steps beyond both ends.
  func apply(_ source: UnsafePointer<Float>, into target: UnsafeMutablePointer<Float>, count: Int, step: Int)
  {
    withUnsafeBytes(of: weights) {
      ckernels_convolve(source, target, count, step, $0.baseAddress?.assumingMemoryBound(to: Float.self))
    }
  }
}

/// Finds values from 0 to 1 that `blur` turns into `seen`, by accelerated projected gradient descent.
/// `estimate` and `ahead` hold the first guess, and `estimate` the result.
func descend(
  seen: UnsafePointer<Float>, estimate: UnsafeMutablePointer<Float>, ahead: UnsafeMutablePointer<Float>,
  error: UnsafeMutablePointer<Float>, push: UnsafeMutablePointer<Float>, count: Int, rounds: Int,
  blur: (UnsafePointer<Float>, UnsafeMutablePointer<Float>) -> Void
) {
  for round in 0..<rounds {
    blur(ahead, error)
    for index in 0..<count { error[index] = seen[index] - error[index] }
    blur(error, push)
    let momentum = Float(round) / Float(round + 3)
    for index in 0..<count {
      let moved = ahead[index] + push[index]
      let floored = moved > 0 ? moved : 0
      let next = floored < 1 ? floored : 1
      ahead[index] = next + momentum * (next - estimate[index])
      estimate[index] = next
    }
  }
}
