import Pixels
import Posix
import TextureSink

/// Feeds a recorder: a ring of frames of one size, whatever camera they come from.
///
/// The ring holds each `VideoView` as a single row of bytes.
public final class VideoSink: FrameSink {
  private struct State {
    var isPaused: Bool = false
    /// While a sink moves to another camera, two capture threads can meet here.
    var isWriting: Bool = false
    /// A camera's own numbers begin anew.
    var written: UInt64 = 0
    var nextDue: Instant = Instant(microseconds: 0)
  }

  public let ring: RingWriter

  private let size: PixelSize
  private let isMirrored: Bool?
  private let interval: Duration
  private let state: Locked<State> = Locked(State())

  /// - Parameters:
  ///   - size: Its sides must be even.
  ///   - isMirrored: Nil for as the texture.
  public init(size: PixelSize, maxFramesPerSecond: Double?, isMirrored: Bool?) throws(SystemError) {
    self.size = size
    self.isMirrored = isMirrored
    interval = maxFramesPerSecond.map { .seconds(1 / $0) } ?? .zero
    ring = try RingWriter(width: VideoView.byteCount(for: size), height: 1, bytesPerPixel: 1)
  }

  public func setPaused(_ isPaused: Bool) { state.withLock { $0.isPaused = isPaused } }

  public func needs(_ frame: IncomingFrame) -> Bool { state.withLock { isDue(frame, in: $0) } }

  public func orders(for frame: IncomingFrame) -> [FrameOrder] {
    guard let number = beginWriting(frame) else { return [] }
    var orientation = frame.format.orientation
    orientation.isMirrored = isMirrored ?? orientation.isMirrored
    let slot = ring.claimSlot()
    let canvas = VideoView(slot.pixels, size: size).letterboxed(for: frame.format.size)
    let info = FrameInfo(
      number: number, timestamp: frame.captured, width: VideoView.byteCount(for: size), height: 1)
    let order = FrameOrder(canvas: .video(canvas, orientation)) { [self] delivery in
      if delivery != nil { ring.publish(slot, as: info) }
      state.withLock { $0.isWriting = false }
    }
    return [order]
  }

  /// The number that the frame gets, or nil if it is passed over.
  private func beginWriting(_ frame: IncomingFrame) -> UInt64? {
    state.withLock { state in
      guard !state.isWriting, isDue(frame, in: state) else { return nil }
      state.isWriting = true
      state.written += 1
      // Keeps to the beat, but does not rush to make up for a gap.
      let isOnBeat = frame.captured - state.nextDue < interval
      state.nextDue = (isOnBeat ? state.nextDue : frame.captured) + interval
      return state.written
    }
  }

  /// The frame nearest to each beat is taken, so jitter costs none when the two rates are the same.
  private func isDue(_ frame: IncomingFrame, in state: State) -> Bool {
    let tolerance = min(interval, .seconds(1 / frame.format.framesPerSecond)) / 2
    return !state.isPaused && frame.captured + tolerance >= state.nextDue
  }
}
