import Posix

/// The default microphone, open until `close`. It has a thread of its own, since a sound server can hang.
/// A microphone that goes away is opened again when it is back.
final class Microphone: Sendable {
  /// Sixteen bits for the left and for the right.
  typealias Sample = UInt32

  enum Condition: Equatable {
    case opening
    case open
    case failed(String)
  }

  static let sampleRate: Int = 48000
  static let caps: String = "audio/x-raw,format=S16LE,layout=interleaved,channels=2,rate=\(sampleRate)"

  /// Best first. PipeWire answers to the first too. `autoaudiosrc` would make up silence if none opens.
  private static let sources: [(element: String, settings: String)] = [
    ("pulsesrc", "client-name=bridged"),
    ("pipewiresrc", "client-name=bridged stream-properties=\"p,media.type=Audio,media.category=Capture\""),
    ("alsasrc", ""),
  ]
  /// A source that gives nothing for this long has no microphone behind it. Bluetooth takes a second or two.
  private static let silenceTime: Duration = .seconds(3)
  private static let retryDelay: Duration = .seconds(1)
  /// How long one wait for sound lasts, in nanoseconds. Errors and `close` are noticed this often.
  private static let pullTime: UInt64 = 50_000_000

  private struct State {
    var condition: Condition = .opening
    var samples: [Sample] = []
    var arrival: Instant = .now
    var isClosed: Bool = false
  }

  private let state: Locked<State> = Locked(State())

  init() throws(SystemError) {
    try startThread(named: "microphone") { [self] in
      repeat {
        let reason = listenToFirstSource()
        state.withLock { $0.condition = .failed(reason) }
      } while state.wait(until: .now + Self.retryDelay, { $0.isClosed ? true : nil }) == nil
    }
  }

  var condition: Condition { state.withLock { $0.condition } }

  /// Waits until it gives sound, or has failed to.
  func waitUntilOpen() throws(RecorderFault) {
    let deadline = Instant.now + Self.silenceTime * (Self.sources.count + 1)
    let outcome = state.wait(until: deadline) { $0.condition == .opening ? nil : $0.condition }
    guard case .failed(let reason) = outcome ?? .failed("the sound server does not answer") else { return }
    throw .noMicrophone(
      "no microphone opens (\(reason)); choose one in the sound settings, or record no sound")
  }

  /// What has come since the last call, and when the last of it did. Nil if nothing has.
  func takeSound() -> (samples: [Sample], arrival: Instant)? {
    state.withLock { state in
      defer { state.samples = [] }
      return state.samples.isEmpty ? nil : (state.samples, state.arrival)
    }
  }

  func close() { state.withLock { $0.isClosed = true } }

  private var isClosed: Bool { state.withLock { $0.isClosed } }

  /// Listens for as long as the first source that works does. Returns why there is no more sound.
  private func listenToFirstSource() -> String {
    var reasons: [String] = []
    for (element, settings) in Self.sources where !isClosed && Installation.has(element: element) {
      do {
        try listen(to: "\(element) \(settings)")
      } catch {
        if condition == .open { return error.description }
        reasons.append("\(element): \(error)")
      }
    }
    return reasons.isEmpty ? "GStreamer has no source of sound" : reasons.joined(separator: "; ")
  }

  private func listen(to source: String) throws(RecorderFault) {
    let bin = try Bin(
      "\(source) ! audioconvert ! audioresample ! \(Self.caps) ! appsink name=sound sync=false")
    defer { bin.stop() }
    let sink = try bin.element("sound")
    try bin.play()
    var lastSound = Instant.now
    while !isClosed {
      try bin.check()
      guard let sample = Gst.pullSample(sink.handle, Self.pullTime) else {
        // The wait does not take place once the stream has ended.
        guard Gst.isAtEnd(sink.handle) == 0 else { throw .failed("its stream has ended") }
        guard Instant.now - lastSound < Self.silenceTime else { throw .failed("it gives no sound") }
        continue
      }
      defer { Gst.release(sample) }
      lastSound = .now
      let samples: [Sample] = Gst.sampleBuffer(sample).map { MediaBuffer(sharing: $0).elements() } ?? []
      state.withLock { state in
        state.condition = .open
        state.samples += samples
        state.arrival = lastSound
      }
    }
  }
}
