import Pixels
import Posix

/// A frame as the camera sent it, to make a photo of.
///
/// Most frames are never photographed, so this begins as a loan of the camera's buffer, and is copied only
/// if somebody still holds it when the camera wants that back.
public final class CapturedFrame: @unchecked Sendable {
  private enum Storage {
    case lent(RawFrame)
    case owned(StoredFrame)
  }

  public let number: UInt64
  public let captured: Instant
  /// How the texture turns it.
  public let orientation: Orientation
  /// What a copy takes, but for any padding of its rows.
  public let byteCount: Int

  private let storage: Locked<Storage>

  /// The lender must call `endLoan` before the frame's memory changes, unless it is the last holder.
  package init(borrowing frame: RawFrame, number: UInt64, captured: Instant, orientation: Orientation) {
    self.number = number
    self.captured = captured
    self.orientation = orientation
    if frame.encoding == .jpeg {
      // Copying so little costs less than waiting to learn whether it is needed.
      let copy = StoredFrame(frame)
      byteCount = copy.byteCount
      storage = Locked(.owned(copy))
    } else {
      byteCount = frame.encoding.byteCount(for: frame.size)
      storage = Locked(.lent(frame))
    }
  }

  public var stored: StoredFrame {
    storage.withLock { storage in
      switch storage {
      case .owned(let copy):
        return copy
      case .lent(let frame):
        let copy = StoredFrame(frame)
        storage = .owned(copy)
        return copy
      }
    }
  }

  var isLent: Bool { storage.withLock { if case .lent = $0 { true } else { false } } }

  package func endLoan() { _ = stored }
}
