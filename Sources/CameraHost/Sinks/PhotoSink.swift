import Posix

/// Hands a camera's next good frame to those who wait for one.
public final class PhotoSink: FrameSink {
  /// Gets nil if the wait was cancelled. It may be called on the capture thread.
  public typealias Waiter = @Sendable (CapturedFrame?) -> Void

  private let waiters: Locked<[Waiter]> = Locked([])

  public init() {}

  public func awaitNextFrame(_ waiter: @escaping Waiter) { waiters.withLock { $0.append(waiter) } }

  public func cancelWaits() { endWaits(with: nil) }

  public func needs(_ frame: IncomingFrame) -> Bool { waiters.withLock { !$0.isEmpty } }

  public func orders(for frame: IncomingFrame) -> [FrameOrder] {
    guard needs(frame) else { return [] }
    let order = FrameOrder(canvas: nil) { [self] delivery in
      if let delivery { endWaits(with: delivery.frame) }
    }
    return [order]
  }

  private func endWaits(with frame: CapturedFrame?) {
    var waiting: [Waiter] = []
    waiters.withLock { swap(&$0, &waiting) }
    for waiter in waiting { waiter(frame) }
  }
}
