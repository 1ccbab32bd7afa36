import Pixels
import Posix

/// Gives each of a camera's frames to the sinks, converted no further than they need.
/// Every source's frames pass through here.
public final class FramePublisher {
  /// However little is needed, a frame is converted and scanned this often. That finds a camera whose frames are all
  /// damaged, and a code whose coming the thumbnails do not show.
  static let longestRest: Duration = .seconds(1)
  /// The camera's buffer is held for this part of a frame's time at most, so the next frame is not delayed.
  private static let longestLoan: Double = 1 / 3

  public private(set) var format: StreamFormat

  private let sinks: FrameSinks
  private let painter: CanvasPainter = CanvasPainter()
  private var published: UInt64 = 0
  /// Nil after a bad frame, so that none passes for good unseen until one really is.
  private var lastConverted: Instant?

  public init(sinks: FrameSinks, sourceSize: PixelSize, orientation: Orientation, framesPerSecond: Double)
    throws(SystemError)
  {
    self.sinks = sinks
    format = StreamFormat(
      size: orientation.applied(to: sourceSize), orientation: orientation, framesPerSecond: framesPerSecond)
    try sinks.prepare(for: format)
  }

  /// Gets the sinks ready for frames of a size.
  /// - Returns: Whether `format` changed.
  func prepare(for sourceSize: PixelSize, framesPerSecond: Double) throws(SystemError) -> Bool {
    let size = format.orientation.applied(to: sourceSize)
    if size == format.size { return false }
    let resized = StreamFormat(size: size, orientation: format.orientation, framesPerSecond: framesPerSecond)
    try sinks.prepare(for: resized)
    format = resized
    return true
  }

  /// Publishes a frame of the prepared size, and returns its number.
  /// - Parameter announce: Called as soon as the sinks have the frame.
  @discardableResult
  public func publish(_ raw: RawFrame, captured: Instant, announce: () -> Void = {}) throws(ImageError)
    -> UInt64
  {
    let frame = IncomingFrame(
      raw: raw, number: published + 1, captured: captured, format: format, converter: painter.converter)
    let present = sinks.all
    var lent: CapturedFrame?
    do throws(ImageError) {
      if try isNeeded(frame, by: present) {
        lent = try deliver(frame, to: present)
        lastConverted = captured
      }
    } catch {
      lastConverted = nil
      throw error
    }
    published = frame.number
    announce()
    if lent?.isLent == true { reclaim(&lent, from: present) }
    return published
  }

  private func isNeeded(_ frame: IncomingFrame, by sinks: [any FrameSink]) throws(ImageError) -> Bool {
    guard let lastConverted, frame.captured - lastConverted < Self.longestRest else { return true }
    for sink in sinks where try sink.needs(frame) { return true }
    return false
  }

  private func deliver(_ frame: IncomingFrame, to sinks: [any FrameSink]) throws(ImageError) -> CapturedFrame
  {
    let orders = sinks.flatMap { $0.orders(for: frame) }
    var delivery: FrameOrder.Delivery?
    defer { for order in orders { order.finish(delivery) } }
    let luma = try painter.draw(frame.raw, turned: format.orientation, on: orders.compactMap(\.canvas))
    let lent = CapturedFrame(
      borrowing: frame.raw, number: frame.number, captured: frame.captured, orientation: format.orientation)
    delivery = FrameOrder.Delivery(frame: lent, luma: luma)
    return lent
  }

  /// Takes the camera's buffer back, and leaves a copy to whoever still holds the frame.
  private func reclaim(_ lent: inout CapturedFrame?, from sinks: [any FrameSink]) {
    if let frame = lent {
      let deadline = frame.captured + .seconds(Self.longestLoan / format.framesPerSecond)
      for sink in sinks { sink.settle(frame, until: deadline) }
    }
    if !isKnownUniquelyReferenced(&lent) { lent?.endLoan() }
  }
}
