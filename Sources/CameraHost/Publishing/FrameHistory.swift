import Pixels
import Posix

/// A frame as the camera sent it, kept to make a photo of.
public final class CapturedFrame: Sendable {
  public let number: UInt64
  public let captured: Instant
  public let stored: StoredFrame
  /// How the texture turns it.
  public let orientation: Orientation

  package init(_ frame: RawFrame, number: UInt64, captured: Instant, orientation: Orientation) {
    self.number = number
    self.captured = captured
    self.orientation = orientation
    stored = StoredFrame(frame)
  }
}

/// Holds a camera's frames until their scan is over, and hands the next frame to those who wait for one.
public final class FrameHistory: Sendable {
  /// Gets nil if the wait was cancelled. It may be called on the capture thread.
  public typealias Waiter = @Sendable (CapturedFrame?) -> Void

  /// The worker takes the newest frame just after it is asked to, so a slow scan is of one of the oldest
  /// frames here. Beyond this many, each new frame replaces the one before it.
  private static let maxFrames: Int = 8
  /// Lowers that number for frames larger than 1080p in RGBA, but not below `minFrames`.
  private static let maxBytes: Int = 64 << 20
  /// The frame that was newest when a scan was asked for, the one after it, and the newest now.
  private static let minFrames: Int = 3

  private struct State {
    var frames: [CapturedFrame] = []
    var waiters: [Waiter] = []
  }

  private let state: Locked<State> = Locked(State())

  var isAwaited: Bool { state.withLock { !$0.waiters.isEmpty } }

  public func frame(numbered number: UInt64) -> CapturedFrame? {
    state.withLock { $0.frames.first { $0.number == number } }
  }

  public func forgetFrames(before number: UInt64) {
    state.withLock { $0.frames.removeAll { $0.number < number } }
  }

  public func awaitNextFrame(_ waiter: @escaping Waiter) { state.withLock { $0.waiters.append(waiter) } }

  public func cancelWaits() { endWaits(with: nil) }

  func keep(_ frame: CapturedFrame) {
    let room = max(Self.minFrames, min(Self.maxFrames, Self.maxBytes / max(1, frame.stored.byteCount)))
    state.withLock { $0.frames = $0.frames.prefix(room - 1) + [frame] }
  }

  func endWaits(with frame: CapturedFrame?) {
    var waiters: [Waiter] = []
    state.withLock { swap(&$0.waiters, &waiters) }
    for waiter in waiters { waiter(frame) }
  }
}
