import Posix

/// Holds a camera's frames until their scan is over, since a client may want a photo of one that has a code.
public final class FrameHistory: Sendable {
  /// The worker takes the newest frame just after it is asked to, so a slow scan is of one of the oldest
  /// frames here. Beyond this many, each new frame replaces the one before it.
  private static let maxFrames: Int = 8
  /// Lowers that number for frames larger than 1080p in RGBA, but not below `minFrames`.
  private static let maxBytes: Int = 64 << 20
  /// The frame that was newest when a scan was asked for, the one after it, and the newest now.
  private static let minFrames: Int = 3

  private let frames: Locked<[CapturedFrame]> = Locked([])
  /// It has a lock of its own, so that nothing else wakes the thread that waits for it.
  private let lastScanned: Locked<UInt64> = Locked(0)

  public func frame(numbered number: UInt64) -> CapturedFrame? {
    frames.withLock { $0.first { $0.number == number } }
  }

  public func forgetFrames(before number: UInt64) { frames.withLock { $0.removeAll { $0.number < number } } }

  /// Forgets a frame whose scan has been reported, with all before it.
  public func finishScan(of number: UInt64) {
    frames.withLock { $0.removeAll { $0.number <= number } }
    lastScanned.withLock { $0 = number }
  }

  func waitForScan(of number: UInt64, until deadline: Instant) {
    _ = lastScanned.wait(until: deadline) { $0 >= number ? true : nil }
  }

  func keep(_ frame: CapturedFrame) {
    let room = max(Self.minFrames, min(Self.maxFrames, Self.maxBytes / max(1, frame.byteCount)))
    frames.withLock { $0 = $0.prefix(room - 1) + [frame] }
  }
}
