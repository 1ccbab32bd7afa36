import Pixels

/// Recovers the edges of bars that blur has run together.
final class LineDeblur {
  /// A guess at the blur: a smear of even weight, softened by a bell curve. Both are in units of
  /// the blur measured from the steepest edge.
  struct Guess {
    let bell: Float
    var smear: Float = 0
  }

  /// Defocus and motion in turn, the likeliest first.
  static let guesses: [Guess] = [
    Guess(bell: 0.9), Guess(bell: 0.75), Guess(bell: 0.4, smear: 2.2), Guess(bell: 1.05), Guess(bell: 0.55),
    Guess(bell: 0.3, smear: 2.55), Guess(bell: 0.45, smear: 1.8), Guess(bell: 0.25, smear: 2.9),
  ]

  /// The profile is resampled so that the blur is this many samples wide.
  private static let samplesPerBlur: Float = 2
  private static let finestStep: Float = 0.4
  private static let fewestSamples: Int = 32
  private static let rounds: Int = 50
  private static let workPerSample: Int = 2 * rounds
  /// A restored bar swings by at least this share of the contrast.
  private static let leastSwing: Float = 0.25

  private let storage: Scratch<Float> = Scratch()

  /// The edges within `span`, and the blur's standard deviation, both in the profile's samples.
  func restore(_ profile: Profile, over span: Range<Int>, guess: Guess, meter: WorkMeter) -> (
    edges: Edges, blur: Float
  )? {
    guard span.count > Self.fewestSamples else { return nil }
    let ink = Self.inkShares(Array(profile.levels[span]))
    let step = max(Self.blurWidth(of: ink) / Self.samplesPerBlur, Self.finestStep)
    let count = Int(Float(ink.count - 1) / step)
    guard count > Self.fewestSamples else { return nil }
    meter.charge(count * Self.workPerSample)

    let solver = FISTA(count: count, apron: BlurKernel.radius, storage: storage)
    solver.begin(with: ink, step: step)
    let kernel = BlurKernel(bell: guess.bell * Self.samplesPerBlur, smear: guess.smear * Self.samplesPerBlur)
    solver.run(rounds: Self.rounds) { kernel.apply($0, into: $1, count: count, step: 1) }

    let edges = Edges(ofInk: solver, swing: Self.leastSwing, start: span.lowerBound, step: step)
    return (edges, kernel.deviation * step)
  }

  /// The deviation of the bell curve that would give the steepest edge.
  private static func blurWidth(of ink: [Float]) -> Float {
    var steepest = SIMD3<Float>.zero
    for index in 1..<ink.count - 1 {
      let third = index * 3 / ink.count
      steepest[third] = max(steepest[third], abs(ink[index + 1] - ink[index - 1]) / 2)
    }
    // The middle third is sure to hold bars; the others may hold a sharper thing beside the label.
    let slope = max(steepest[1], min(steepest[0], steepest[2]), 0.02)
    return 1 / (slope * (2 * Float.pi).squareRoot())
  }

  /// Scales the levels so that paper is 0 and ink 1 all along, whatever the light does.
  private static func inkShares(_ levels: [Float]) -> [Float] {
    func extremes(_ part: ArraySlice<Float>) -> SIMD2<Float> { SIMD2(part.min() ?? 0, part.max() ?? 0) }
    let left = extremes(levels[..<(levels.count / 2)])
    let right = extremes(levels[(levels.count / 2)...])
    return levels.indices.map { index in
      let along = (Float(index) / Float(levels.count) * 2 - 0.5).clamped(to: 0...1)
      let bounds = left + (right - left) * along
      return (bounds.y - levels[index]) / max(bounds.y - bounds.x, 1)
    }
  }
}
