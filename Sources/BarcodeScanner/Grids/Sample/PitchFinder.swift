import Glibc
import Pixels

/// Finds the pitch at which the edges in the middle of a patch repeat best, in one direction.
final class PitchFinder {
  /// Pitches tried, from 1.4 down to 0.57 times the expected one, evenly spaced in frequency.
  private static let pitchCount: Int = 36
  private static let coarsest: Float = 1.4
  private static let frequencyStep: Float = 0.042
  /// Four bands, each this many modules thick, reach this many to each side. More would let perspective blur the peak.
  private static let bandModules: Float = 4
  private static let reachModules: Float = 11
  /// A peak is compared with the pitches this many steps away.
  private static let peakWidth: Int = 4
  /// Random edges reach about this regularity, over the root of the modules that they cover.
  private static let chanceRegularity: Float = 1.2

  private let projector: EdgeProjector = EdgeProjector()

  /// The pitch in pixels, and the share of the edges' strength that repeats with it beyond chance.
  func find(in patch: PixelView, isDown: Bool, expected: Float) -> (pitch: Float, regularity: Float) {
    let length = isDown ? patch.height : patch.width
    let depth = isDown ? patch.width : patch.height
    let reach = min(length / 2 - 1, Int(Self.reachModules * expected))
    let band = min(depth / 6, Int(Self.bandModules * expected))
    guard reach > 4, band > 1 else { return (expected, 0) }
    func pitch(_ index: Float) -> Float { expected * Self.coarsest / (1 + index * Self.frequencyStep) }
    let coefficients = (0..<Self.pitchCount).map { 2 * cos(2 * .pi / pitch(Float($0))) }

    let along = length / 2 - reach..<length / 2 + reach
    var amplitudes = [Float](repeating: 0, count: Self.pitchCount)
    var total: Float = 1
    for start in stride(from: depth / 2 - 2 * band, to: depth / 2 + 2 * band, by: band) {
      let strengths =
        isDown
        ? projector.project(patch, columns: start..<start + band, rows: along).down
        : projector.project(patch, columns: along, rows: start..<start + band).across
      // The window's mean weight is two thirds.
      total += strengths.reduce(0, +) * 2 / 3
      Self.addAmplitudes(of: strengths, coefficients: coefficients, to: &amplitudes)
    }

    // A peak must stand above its surroundings, since the data alone gives a slope towards long waves.
    func prominence(_ index: Int) -> Float {
      let sides =
        amplitudes[max(index - Self.peakWidth, 0)]
        + amplitudes[min(index + Self.peakWidth, Self.pitchCount - 1)]
      return amplitudes[index] - sides / 4
    }
    var best = 1
    // Of two equal peaks the coarser is the grid, and the finer its harmonic.
    for index in 2..<Self.pitchCount - 1 where prominence(index) > prominence(best) * 1.02 { best = index }
    let chance = Self.chanceRegularity * expected / Float(8 * reach * band).squareRoot()
    let bend = amplitudes[best - 1] - 2 * amplitudes[best] + amplitudes[best + 1]
    let vertex =
      bend < 0 ? ((amplitudes[best - 1] - amplitudes[best + 1]) / (2 * bend)).clamped(to: -1...1) : 0
    return (pitch(Float(best) + vertex), prominence(best) / total - chance)
  }

  /// Goertzel's recurrence, for twelve pitches at once.
  private static func addAmplitudes(
    of strengths: EdgeProjector.Strengths, coefficients: [Float], to amplitudes: inout [Float]
  ) {
    for first in stride(from: 0, to: pitchCount, by: 12) {
      let coefficient = SIMD16<Float>(coefficients[first..<first + 12] + [0, 0, 0, 0])
      var last = SIMD16<Float>.zero
      var beforeLast = SIMD16<Float>.zero
      for sample in strengths.indices {
        let next =
          strengths[sample] * EdgeProjector.taper(sample, of: strengths.count) + coefficient * last
          - beforeLast
        beforeLast = last
        last = next
      }
      let powers = last * last + beforeLast * beforeLast - coefficient * last * beforeLast
      for lane in 0..<12 { amplitudes[first + lane] += max(powers[lane], 0).squareRoot() }
    }
  }
}
