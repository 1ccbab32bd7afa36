/// Keeps a sound track in step with the clock of the frames. Everything is counted in samples.
///
/// Players take a track's samples as evenly spaced, while a microphone runs on a crystal of its own, and
/// loses sound when the machine is busy. Sound can arrive late but never early, so the least delay over a
/// while shows how far the track has drifted.
struct SoundAligner {
  /// How long the delay is watched before it is believed: a second.
  private static let window: Int = Microphone.sampleRate
  /// Up to 5 ms is left alone.
  private static let tolerance: Int = Microphone.sampleRate / 200
  /// Up to 30 ms is made up a sample at a time, which cannot be heard. More is made up at once.
  private static let maxSlip: Int = Microphone.sampleRate * 30 / 1000

  /// The length of the track so far.
  private(set) var length: Int = 0

  private var isAligned: Bool = false
  private var watched: Int = 0
  private var leastDelay: Int = .max
  private var slip: Int = 0

  /// Adds sound whose last sample arrived at `position` of the recording.
  /// - Returns: How many samples to put before it or, if negative, to cut from its start.
  mutating func add(count: Int, arrivedAt position: Int) -> Int {
    let correction = max(-count, correction(forDelay: position - length - count, count: count))
    length += count + correction
    return correction
  }

  /// Extends the track to `position`, after which sound is placed afresh.
  /// - Returns: How many samples of silence that takes.
  mutating func addSilence(upTo position: Int) -> Int {
    let count = max(0, position - length)
    length += count
    isAligned = false
    return count
  }

  private mutating func correction(forDelay delay: Int, count: Int) -> Int {
    guard isAligned, delay >= -Self.maxSlip else {
      isAligned = delay >= -count
      beginWindow(slipping: 0)
      return delay
    }
    watched += count
    leastDelay = min(leastDelay, delay)
    guard watched >= Self.window else {
      let step = slip.signum()
      slip -= step
      return step
    }
    let drift = leastDelay
    let isLarge = drift > Self.maxSlip
    beginWindow(slipping: isLarge || abs(drift) <= Self.tolerance ? 0 : drift)
    return isLarge ? drift : 0
  }

  private mutating func beginWindow(slipping samples: Int) {
    watched = 0
    leastDelay = .max
    slip = samples
  }
}
