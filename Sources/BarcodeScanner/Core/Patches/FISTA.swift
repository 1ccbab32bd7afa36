import Pixels

/// Finds values from 0 to 1 that a blur turns into what was seen, by accelerated projected gradient descent.
///
/// Ink is never darker than ink, nor paper lighter than paper. Undoing a blur under that constraint restores
/// detail that no sharpening filter could.
struct FISTA {
  typealias Plane = UnsafeMutablePointer<Float>

  let count: Int
  /// The caller fills these two: what was seen, and the first guess, which becomes the result.
  let seen: Plane
  let estimate: Plane
  /// Free for the blur's own use.
  let spare: Plane
  private let ahead: Plane
  private let error: Plane
  private let gradient: Plane

  /// Each plane starts as zeros, and can be read for `apron` values beyond both its ends.
  init(count: Int, apron: Int, storage: Scratch<Float>) {
    let length = count + 2 * apron
    let memory = storage.take(6 * length)
    memory.update(repeating: 0, count: 6 * length)
    self.count = count
    seen = memory + apron
    estimate = seen + length
    spare = estimate + length
    ahead = spare + length
    error = ahead + length
    gradient = error + length
  }

  /// Takes a line, at every `step` of its samples, as both what was seen and the first guess.
  func begin(with line: [Float], step: Float) {
    for index in 0..<count {
      let position = Float(index) * step
      let whole = Int(position)
      seen[index] = line[whole] + (line[whole + 1] - line[whole]) * (position - Float(whole))
    }
    estimate.update(from: seen, count: count)
  }

  /// `blur` must be symmetric. `constrain` may set values of the next guess that are known.
  func run(rounds: Int, constrain: (Plane) -> Void = { _ in }, blur: (UnsafePointer<Float>, Plane) -> Void) {
    ahead.update(from: estimate, count: count)
    for round in 0..<rounds {
      constrain(ahead)
      blur(ahead, error)
      for index in 0..<count { error[index] = seen[index] - error[index] }
      blur(error, gradient)
      let momentum = Float(round) / Float(round + 3)
      for index in 0..<count {
        let moved = ahead[index] + gradient[index]
        // Plain comparisons vectorise, which min and max do not.
        let floored = moved > 0 ? moved : 0
        let next = floored < 1 ? floored : 1
        ahead[index] = next + momentum * (next - estimate[index])
        estimate[index] = next
      }
    }
    constrain(estimate)
  }
}
