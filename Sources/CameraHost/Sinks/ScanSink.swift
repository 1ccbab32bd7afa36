import Pixels
import Posix
import TextureSink

/// Feeds a camera's scanner: a ring of luma, which gets no more frames than the scanner has use for.
public final class ScanSink: FrameSink {
  public let demand: ScanDemand = ScanDemand()
  public let history: FrameHistory = FrameHistory()

  private let luma: Locked<RingWriter?> = Locked(nil)
  private let lastFed: Locked<Instant?> = Locked(nil)
  private let changes: Locked<ChangeWatch> = Locked(ChangeWatch())

  public init() {}

  /// Nil until the camera has started. Frames that outgrow it get a new one.
  public var ring: RingWriter? { luma.withLock { $0 } }

  public func prepare(for format: StreamFormat) throws(SystemError) {
    if ring?.fits(format.size) == true { return }
    let larger = try RingWriter(size: format.size, format: .gray)
    luma.withLock { $0 = larger }
  }

  public func needs(_ frame: IncomingFrame) throws(ImageError) -> Bool {
    guard demand.level == .resting else { return true }
    guard isLookDue(at: frame.captured) else { return false }
    let hasChanged = look(at: try frame.converter.thumbnail(of: frame.raw), captured: frame.captured)
    if !hasChanged { demand.noteStill(at: frame.captured) }
    return hasChanged
  }

  public func orders(for frame: IncomingFrame) -> [FrameOrder] {
    guard let ring else { return [] }
    let slot = ring.claimSlot()
    let canvas = PixelView(slot.pixels, size: frame.format.size, format: .gray)
    let order = FrameOrder(canvas: .luma(canvas)) { [self] delivery in
      guard let delivery, let luma = delivery.luma, isWorthScanning(luma, captured: frame.captured) else {
        return
      }
      lastFed.withLock { $0 = frame.captured }
      // Before the worker can see the frame, so that no detection is of a frame that is not yet kept.
      history.keep(delivery.frame)
      ring.publish(slot, as: frame.info(size: canvas.size))
    }
    return [order]
  }

  /// A scan is usually over long before the next frame, and usually finds no reason to keep this one.
  public func settle(_ frame: CapturedFrame, until deadline: Instant) {
    guard history.frame(numbered: frame.number) != nil else { return }
    history.waitForScan(of: frame.number, until: deadline)
  }

  /// At rest, each frame that is decoded for another sink is looked at, so a preview's user waits for no code.
  private func isWorthScanning(_ luma: PixelView, captured: Instant) -> Bool {
    switch demand.level {
    case .everyFrame:
      return true
    case .searching:
      if isLookDue(at: captured) { look(at: Thumbnail(of: luma), captured: captured) }
      return true
    case .resting:
      let isOverdue = lastFed.withLock { $0.map { captured - $0 >= FramePublisher.longestRest } ?? true }
      if look(at: Thumbnail(of: luma), captured: captured) || isOverdue { return true }
      demand.noteStill(at: captured)
      return false
    }
  }

  private func isLookDue(at moment: Instant) -> Bool { changes.withLock { $0.isDue(at: moment) } }

  /// Begins the search again if the view has changed, and says whether it has.
  @discardableResult
  private func look(at thumbnail: Thumbnail, captured: Instant) -> Bool {
    let hasChanged = changes.withLock { $0.seesChange(in: thumbnail, at: captured) }
    if hasChanged { demand.noteChange() }
    return hasChanged
  }
}
