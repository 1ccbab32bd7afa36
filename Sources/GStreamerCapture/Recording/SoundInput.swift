import Posix

/// A recording's sound: the microphone's while that gives any, and silence in its place.
final class SoundInput {
  private static let name: String = "sound"
  /// The muxer writes no picture beyond the sound, so silence steps in for sound that is this late.
  private static let longestDelay: Duration = .milliseconds(400)
  /// An AAC frame. The encoder rounds the track up to whole ones.
  private static let frameSamples: Int = 1024

  private let source: GObject
  private let encoderDelay: Int
  private let reporter: DaemonLine.Reporter
  private var microphone: Microphone?
  private var isKnownToFail: Bool = false
  private var aligner: SoundAligner = SoundAligner()
  /// The samples that have been offered to the encoder, with those that make up for its delay.
  private var written: Int = 0

  /// The description of the elements up to encoded sound.
  static func description(encoder: Encoders.Sound, bitrate: Int) -> String {
    "appsrc name=\(name) format=time max-bytes=0 caps=\"\(Microphone.caps)\" ! audioconvert "
      + "! \(encoder.element) bitrate=\(bitrate)"
  }

  /// Opens the microphone, and waits for its first sound.
  init(in bin: Bin, encoder: Encoders.Sound, reporter: DaemonLine.Reporter) throws {
    source = try bin.element(Self.name)
    encoderDelay = encoder.delay
    self.reporter = reporter
    try open()
    try microphone?.waitUntilOpen()
  }

  func open() throws(SystemError) { microphone = try Microphone() }

  /// Takes what the microphone has heard, as far as `limit`.
  /// - Parameter origin: The moment of the recording's position zero. With none, the sound is discarded.
  func advance(origin: Instant?, limit: Duration?) {
    warnOfFailure()
    let sound = microphone?.takeSound()
    guard let origin else { return }
    if let (samples, arrival) = sound {
      let correction = aligner.add(count: samples.count, arrivedAt: Self.samples(in: arrival - origin))
      // A single sample of silence would click.
      let filler = [Microphone.Sample](repeating: correction == 1 ? samples[0] : 0, count: max(0, correction))
      write(filler + samples.dropFirst(max(0, -correction)), limit: limit)
    }
    let overdue = Instant.now - origin - Self.longestDelay
    if sound == nil, Self.samples(in: overdue) > aligner.length { writeSilence(upTo: overdue, limit: limit) }
  }

  /// Closes the microphone, and makes the track as long as the picture.
  func close(at position: Duration, limit: Duration?) {
    microphone.take()?.close()
    writeSilence(upTo: position, limit: limit)
  }

  func end() {
    // A track with no samples makes a file that does not play.
    if written <= encoderDelay {
      write(Array(repeating: 0, count: encoderDelay + Self.frameSamples), limit: nil)
    }
    _ = Gst.endStream(source.handle)
  }

  private static func samples(in span: Duration) -> Int {
    Int(span.microseconds) * (Microphone.sampleRate / 1000) / 1000
  }

  private func warnOfFailure() {
    switch microphone?.condition {
    case .failed(let reason) where !isKnownToFail:
      isKnownToFail = true
      reporter.send(.warning("the microphone has gone (\(reason)); the recording is silent until it is back"))
    case .open: isKnownToFail = false
    default: break
    }
  }

  private func writeSilence(upTo position: Duration, limit: Duration?) {
    write(Array(repeating: 0, count: aligner.addSilence(upTo: Self.samples(in: position))), limit: limit)
  }

  private func write(_ samples: [Microphone.Sample], limit: Duration?) {
    let end = limit.map { Self.samples(in: $0) / Self.frameSamples * Self.frameSamples } ?? .max
    let allowed = samples.prefix(max(0, end - written))
    // The track's first samples give way to those that the encoder puts before it.
    let heard = allowed.dropFirst(max(0, encoderDelay - written))
    let start = max(0, written - encoderDelay)
    written += allowed.count
    guard !heard.isEmpty else { return }
    heard.withUnsafeBytes(MediaBuffer.init(copying:)).push(
      to: source, at: .seconds(start) / Microphone.sampleRate,
      lasting: .seconds(heard.count) / Microphone.sampleRate)
  }
}
