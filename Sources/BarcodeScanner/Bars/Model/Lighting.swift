/// The paper's level and the contrast along a profile, from regressing it on a drawing in a sliding window.
struct Lighting {
  struct Light {
    let paper: Float
    let contrast: Float
    /// The variance that it leaves unexplained in its window, in units of the contrast.
    let error: Float
  }

  /// Where a stretch has little pattern, its contrast leans this much on the whole symbol's.
  private static let contrastPrior: Float = 0.1
  /// Glare may lower the contrast to this share of the symbol's, and no further.
  private static let leastContrastShare: Float = 0.12

  /// Running sums of the ink, the level, the ink squared and their product, each about its middle.
  private var sums: [SIMD4<Float>] = [.zero]
  /// The same for the level squared.
  private var squares: [Float] = [0]
  private var wholeContrast: Float = 1
  private var prior: Float = 0

  init(levels: ArraySlice<Float>, ink: ArraySlice<Float>) {
    sums.reserveCapacity(levels.count + 1)
    squares.reserveCapacity(levels.count + 1)
    var sum = SIMD4<Float>.zero
    var square: Float = 0
    for sample in levels.indices {
      let drawn = ink[sample] - 0.5
      let level = levels[sample] - 128
      sum += SIMD4(drawn, level, drawn * drawn, drawn * level)
      square += level * level
      sums.append(sum)
      squares.append(square)
    }
    let mean = sum / Float(max(levels.count, 1))
    let variance = max(mean[2] - mean[0] * mean[0], 1e-4)
    wholeContrast = max((mean[0] * mean[1] - mean[3]) / variance, 1)
    prior = Self.contrastPrior * variance
  }

  /// Within `reach` samples of one. Beside a shadow's edge a window on only one side fits far better, and is
  /// taken if the light `isPatchy`.
  @inline(__always)
  func light(around sample: Int, reach: Int, leastContrast: Float, isPatchy: Bool) -> Light {
    var best = light(from: sample - reach, through: sample + reach, leastContrast: leastContrast)
    guard isPatchy else { return best }
    for first in [sample - reach, sample] where first >= 0 && first + reach < sums.count - 1 {
      let side = light(from: first, through: first + reach, leastContrast: leastContrast)
      if side.error < best.error / 2 { best = side }
    }
    return best
  }

  @inline(__always)
  private func light(from first: Int, through last: Int, leastContrast: Float) -> Light {
    let low = max(first, 0)
    let high = min(last + 1, sums.count - 1)
    let mean = (sums[high] - sums[low]) / Float(high - low)
    let variance = mean[2] - mean[0] * mean[0]
    let covariance = mean[0] * mean[1] - mean[3]
    let fitted = (covariance + prior * wholeContrast) / (variance + prior)
    let contrast = max(fitted, Self.leastContrastShare * wholeContrast, leastContrast)
    let spread = (squares[high] - squares[low]) / Float(high - low) - mean[1] * mean[1]
    let error = spread / (contrast * contrast) - 2 * covariance / contrast + variance
    return Light(paper: mean[1] + 128 + contrast * (mean[0] + 0.5), contrast: contrast, error: error)
  }
}
