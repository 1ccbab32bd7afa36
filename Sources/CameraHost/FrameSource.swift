import Pixels
import Posix

/// An open camera, real or played from files. Releasing it closes it.
package protocol FrameSource: AnyObject {
  /// The size of the frames to come, as far as is known.
  var size: PixelSize { get }
  /// The rate that it states, or else the usual one.
  var framesPerSecond: Double { get }
  /// The mode that it was started in. Nil where there was no choice.
  var mode: CameraMode? { get }
  /// How long it may go without a good frame before it counts as lost. Nil for no limit.
  var patience: Duration? { get }

  /// Waits for one frame and lends it to `deliver`. Returns with none when `stop` is raised, the
  /// frame was bad or its patience has run out.
  /// - Returns: How many bad frames it held back.
  @discardableResult
  func nextFrame(stop: Alarm, deliver: (RawFrame, _ captured: Instant) -> Void) throws(CameraError) -> Int
}

/// A live camera that is silent for this long has stalled. Webcams take a second or two to start.
let stallTime: Duration = .seconds(5)

/// What a camera's first client asks for. A device takes the nearest mode; files keep their own.
public struct CameraSettings: Equatable, Sendable {
  public var size: PixelSize = PixelSize(width: 1920, height: 1080)
  public var framesPerSecond: Double = 30
  public var orientation: Orientation = .upright

  public init() {}
}
