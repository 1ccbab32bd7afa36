import Glibc
import Pixels

/// One way that a camera can stream.
public struct CameraMode: Equatable, Sendable {
  /// The format of a camera that offers no choice.
  static let fileFormat: String = "file"

  /// The V4L2 four-character code, or "file".
  public var format: String
  public var size: PixelSize
  /// Nil when the device does not say.
  public var framesPerSecond: Double?

  package init(format: String, size: PixelSize, framesPerSecond: Double?) {
    self.format = format
    self.size = size
    self.framesPerSecond = framesPerSecond
  }

  /// The modes by nearness to `settings`: first by size, then by rate, then by the format's place in
  /// `preferred`. This is what puts MJPEG at 30 fps before YUYV at 5. Other formats are left out.
  static func ranked(_ modes: [CameraMode], for settings: CameraSettings, preferred: [String]) -> [CameraMode]
  {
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
    return ranked.sorted { $0.rank < $1.rank }.map(\.mode)
  }
}
