import Glibc
import Pixels

/// Recovers bars that blur has run together.
///
/// Ink is never darker than ink nor paper lighter than paper. Undoing the blur under that
/// constraint restores detail that no sharpening filter could.
final class Deblur {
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
  private static let radius: Int = 6
  private static let rounds: Int = 50

  private let storage: Scratch<Float> = Scratch()
  private let envelope: Scratch<Float> = Scratch()
  private var kernel: [Float] = Array(repeating: 0, count: 2 * radius + 1)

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
    makeKernel(guess)

    let padded = count + 2 * Self.radius
    let seen = storage.take(5 * padded) + Self.radius
    let (estimate, ahead, error, push) = (
      seen + padded, seen + 2 * padded, seen + 3 * padded, seen + 4 * padded
    )
    for index in -Self.radius..<count + Self.radius {
      let position = Float(min(max(index, 0), count - 1)) * step
      let whole = Int(position)
      seen[index] = level[whole] + (level[whole + 1] - level[whole]) * (position - Float(whole))
      (estimate[index], ahead[index], error[index]) = (seen[index], seen[index], 0)
    }
    // Accelerated projected gradient descent on the squared error.
    for round in 0..<Self.rounds {
      convolve(ahead, into: error, count: count)
      for index in 0..<count { error[index] = seen[index] - error[index] }
      convolve(error, into: push, count: count)
      let momentum = Float(round) / Float(round + 3)
      for index in 0..<count {
        let moved = ahead[index] + push[index]
        let next = moved < 0 ? 0 : moved > 1 ? 1 : moved
        ahead[index] = next + momentum * (next - estimate[index])
        estimate[index] = next
      }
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

  private func makeKernel(_ guess: Guess) {
    let (bell, half) = (
      guess.bell * Self.samplesPerBlur * Float(2).squareRoot(),
      max(guess.smear * Self.samplesPerBlur / 2, 0.01)
    )
    for tap in kernel.indices {
      let offset = Float(tap - Self.radius)
      kernel[tap] = erf((offset + half) / bell) - erf((offset - half) / bell)
    }
    let total = kernel.reduce(0, +)
    for tap in kernel.indices { kernel[tap] /= total }
  }

  private func convolve(_ source: UnsafePointer<Float>, into target: UnsafeMutablePointer<Float>, count: Int)
  {
    let (k0, k1, k2, k3, k4, k5, k6) = (
      kernel[6], kernel[5], kernel[4], kernel[3], kernel[2], kernel[1], kernel[0]
    )
    for index in 0..<count {
      let at = source + index
      let near: Float = k0 * at[0] + k1 * (at[-1] + at[1]) + k2 * (at[-2] + at[2]) + k3 * (at[-3] + at[3])
      let far: Float = k4 * (at[-4] + at[4]) + k5 * (at[-5] + at[5]) + k6 * (at[-6] + at[6])
      target[index] = near + far
    }
  }
}
