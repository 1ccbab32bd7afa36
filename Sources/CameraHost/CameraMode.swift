import Glibc
import Pixels

/// One way that a camera can stream.
public struct CameraMode: Equatable, Sendable {
  /// The V4L2 four-character code, or "file".
  public var format: String
  public var size: PixelSize
  /// Nil when the device does not say.
  public var framesPerSecond: Double?

  /// The mode nearest to `settings`: first by size, then by rate, then by its format's place in
  /// `preferred`. This is what picks MJPEG at 30 fps over YUYV at 5. Other formats are not chosen.
  static func best(of modes: [CameraMode], for settings: CameraSettings, preferred: [String]) -> CameraMode? {
    func distance(_ found: Double, _ wanted: Double) -> Double { abs(log(found / wanted)) }
    let ranked = modes.compactMap { mode -> (mode: CameraMode, rank: (Double, Double, Int))? in
      guard let place = preferred.firstIndex(of: mode.format) else { return nil }
      let size =
        distance(Double(mode.size.width), Double(settings.size.width))
        + distance(Double(mode.size.height), Double(settings.size.height))
      // In steps of a tenth, so that 29.97 is as good as 30. Too slow is worse than too fast.
      let rate = mode.framesPerSecond ?? settings.framesPerSecond
      let steps = (distance(rate, settings.framesPerSecond) * 10).rounded(.down)
      return (mode, (size, rate < settings.framesPerSecond ? steps * 4 : steps, place))
    }
    return ranked.min { $0.rank < $1.rank }?.mode
  }
}
