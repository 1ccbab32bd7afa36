import Pixels
import Posix

/// What a camera's frames are like at present.
public struct StreamFormat: Equatable, Sendable {
  /// As the texture shows them: after `orientation`.
  public let size: PixelSize
  public let orientation: Orientation
  /// As the camera states it. In the dark it may send fewer.
  public let framesPerSecond: Double

  init(size: PixelSize, orientation: Orientation, framesPerSecond: Double) {
    self.size = size
    self.orientation = orientation
    // A driver or a stream may state any rate at all.
    self.framesPerSecond = (1...1000).contains(framesPerSecond) ? framesPerSecond : defaultFramesPerSecond
  }
}

/// A consumer of a camera's frames, such as its previews, its scanner or a recorder.
///
/// For each frame the capture thread asks whether any sink needs it. If one does, all give their orders,
/// and the frame is decoded once for all of them.
public protocol FrameSink: AnyObject, Sendable {
  /// Gets ready for the frames to come. It is called before the first, and at each change of their size.
  func prepare(for format: StreamFormat) throws(SystemError)

  func needs(_ frame: IncomingFrame) throws(ImageError) -> Bool

  /// What it wants of a frame that is decoded, whether or not it was the one to need it.
  func orders(for frame: IncomingFrame) -> [FrameOrder]

  /// Waits for as long as it may yet turn out to have no use for a copy of this frame.
  func settle(_ frame: CapturedFrame, until deadline: Instant)
}

extension FrameSink {
  public func prepare(for format: StreamFormat) {}

  public func settle(_ frame: CapturedFrame, until deadline: Instant) {}
}

/// A frame that has not been decoded yet.
public struct IncomingFrame {
  let raw: RawFrame
  /// It is the same in every sink.
  let number: UInt64
  let captured: Instant
  let format: StreamFormat
  let converter: FrameConverter
}

/// What a sink wants of one frame.
public struct FrameOrder {
  /// Memory of the sink's own, in which the frame is to be drawn.
  enum Canvas {
    /// At full size. A frame has one at most.
    case luma(PixelView)
    /// At full size or less.
    case rgba(PixelView)
    case video(VideoView, Orientation)
  }

  struct Delivery {
    let frame: CapturedFrame
    /// The luma before it was turned, if a sink ordered it.
    let luma: PixelView?
  }

  var canvas: Canvas?
  /// Called once the canvas is drawn, or with nil if the frame is damaged.
  let finish: (Delivery?) -> Void
}

/// The sinks of one camera. Any thread may add and remove them while the camera runs.
public final class FrameSinks: Sendable {
  private struct State {
    var sinks: [any FrameSink]
    var format: StreamFormat?
  }

  private let state: Locked<State>

  public init(_ sinks: [any FrameSink]) { state = Locked(State(sinks: sinks)) }

  var all: [any FrameSink] { state.withLock { $0.sinks } }

  /// Adding a sink that is there already does nothing.
  public func add(_ sink: any FrameSink) throws(SystemError) {
    try state.withLock { state throws(SystemError) in
      guard !state.sinks.contains(where: { $0 === sink }) else { return }
      if let format = state.format { try sink.prepare(for: format) }
      state.sinks.append(sink)
    }
  }

  /// A frame that is under way may still reach it.
  public func remove(_ sink: any FrameSink) { state.withLock { $0.sinks.removeAll { $0 === sink } } }

  func prepare(for format: StreamFormat) throws(SystemError) {
    try state.withLock { state throws(SystemError) in
      for sink in state.sinks { try sink.prepare(for: format) }
      state.format = format
    }
  }
}
