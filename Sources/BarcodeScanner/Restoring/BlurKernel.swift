import Glibc

/// A blur in one direction: a smear of even weight, softened by a bell curve.
struct BlurKernel {
  static let radius: Int = 6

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
    let weights = weights
    var index = 0
    while index &+ 8 <= count {
      func load(_ tap: Int) -> SIMD8<Float> {
        UnsafeRawPointer(source + index + tap &* step).loadUnaligned(as: SIMD8<Float>.self)
      }
      var sum = load(0) * weights[0]
      for tap in 1...Self.radius { sum += (load(tap) + load(0 &- tap)) * weights[tap] }
      UnsafeMutableRawPointer(target + index).storeBytes(of: sum, as: SIMD8<Float>.self)
      index &+= 8
    }
    for index in index..<count {
      target[index] = (-Self.radius...Self.radius).reduce(0) {
        $0 + source[index + $1 * step] * weights[abs($1)]
      }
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
