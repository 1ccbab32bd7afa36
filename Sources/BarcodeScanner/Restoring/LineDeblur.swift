import Pixels

/// Recovers bars that blur has run together.
///
/// Ink is never darker than ink nor paper lighter than paper. Undoing the blur under that
/// constraint restores detail that no sharpening filter could.
final class LineDeblur {
  /// A guess at the blur: a smear of even weight, softened by a bell curve. Both are in units of
  /// the blur measured from the steepest edge.
  struct Guess {
    let bell: Float
    var smear: Float = 0
  }

  static let guesses: [Guess] = [
    Guess(bell: 0.9), Guess(bell: 0.75), Guess(bell: 0.4, smear: 2.2), Guess(bell: 1.05), Guess(bell: 0.55),
    Guess(bell: 0.3, smear: 2.55), Guess(bell: 0.45, smear: 1.8),
  ]

  /// The profile is resampled so that the blur is this many samples wide.
  private static let samplesPerBlur: Float = 2
  private static let rounds: Int = 50

  private let storage: Scratch<Float> = Scratch()
  private let envelope: Scratch<Float> = Scratch()

  /// The restored profile, from 0 to 1, with the original samples that one of its own spans.
  func restore(_ profile: UnsafeBufferPointer<Float>, guess: Guess) -> (
    profile: UnsafeBufferPointer<Float>, step: Float
  ) {
    let level = flatten(profile)
    var steepest: (Float, Float, Float) = (0, 0, 0)
    for index in 1..<profile.count - 1 {
      let slope = abs(level[index + 1] - level[index - 1]) / 2
      let third = index * 3 / profile.count
      if third == 0 { steepest.0 = max(steepest.0, slope) }
      if third == 1 { steepest.1 = max(steepest.1, slope) }
      if third == 2 { steepest.2 = max(steepest.2, slope) }
    }
    // The middle third is sure to hold bars; the others may hold a sharper thing beside the label.
    let slope = max(steepest.1, min(steepest.0, steepest.2), 0.02)
    let step = max(1 / (slope * (2 * Float.pi).squareRoot()) / Self.samplesPerBlur, 0.4)
    let count = Int(Float(profile.count - 1) / step)
    let kernel = BlurKernel(bell: guess.bell * Self.samplesPerBlur, smear: guess.smear * Self.samplesPerBlur)

    let padded = count + 2 * BlurKernel.radius
    let seen = storage.take(5 * padded) + BlurKernel.radius
    let (estimate, ahead, error, push) = (
      seen + padded, seen + 2 * padded, seen + 3 * padded, seen + 4 * padded
    )
    for index in -BlurKernel.radius..<count + BlurKernel.radius {
      let position = Float(min(max(index, 0), count - 1)) * step
      let whole = Int(position)
      seen[index] = level[whole] + (level[whole + 1] - level[whole]) * (position - Float(whole))
      (estimate[index], ahead[index], error[index]) = (seen[index], seen[index], 0)
    }
    descend(
      seen: seen, estimate: estimate, ahead: ahead, error: error, push: push, count: count,
      rounds: Self.rounds
    ) {
      kernel.apply($0, into: $1, count: count, step: 1)
    }
    return (UnsafeBufferPointer(start: estimate, count: count), step)
  }

  /// Scales the profile so that ink is 0 and paper 1 all along it, whatever the light does.
  private func flatten(_ profile: UnsafeBufferPointer<Float>) -> UnsafeMutablePointer<Float> {
    let count = profile.count
    let level = envelope.take(count)
    func extremes(_ part: Range<Int>) -> SIMD2<Float> {
      SIMD2(profile[part].min() ?? 0, profile[part].max() ?? 0)
    }
    let (left, right) = (extremes(0..<count / 2), extremes(count / 2..<count))
    for index in 0..<count {
      let along = min(max(Float(index) / Float(count) * 2 - 0.5, 0), 1)
      let bounds = left + (right - left) * along
      level[index] = (profile[index] - bounds.x) / max(bounds.y - bounds.x, 1)
    }
    return level
  }
}
