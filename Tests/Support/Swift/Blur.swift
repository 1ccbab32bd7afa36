import Glibc

/// A symmetric blur in one direction.
public struct Blur {
  public static let radius: Int = 6

  /// From the middle outwards.
  private let weights: [Float]

  /// A smear of even weight, softened by a bell curve. `bell` is a standard deviation and `smear` a
  /// length, both in samples.
  public init(bell: Float, smear: Float = 0) {
    let spread = bell * Float(2).squareRoot()
    let half = max(smear / 2, 0.01)
    let taps = (0...Self.radius).map { erf((Float($0) + half) / spread) - erf((Float($0) - half) / spread) }
    let total = 2 * taps.reduce(0, +) - taps[0]
    weights = taps.map { $0 / total }
  }

  /// `source` must be readable for `radius` steps beyond both ends.
  public func apply(
    _ source: UnsafePointer<Float>, into target: UnsafeMutablePointer<Float>, count: Int, step: Int
  ) {
    target.update(repeating: 0, count: count)
    for tap in -Self.radius...Self.radius {
      let weight = weights[abs(tap)]
      let shifted = source + tap * step
      for index in 0..<count { target[index] += weight * shifted[index] }
    }
  }
}
