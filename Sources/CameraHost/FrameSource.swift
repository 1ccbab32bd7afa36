import Pixels
import Posix

/// An open camera, real or played from files. Releasing it closes it.
protocol FrameSource: AnyObject {
  /// The size of the frames to come, as far as is known.
  var size: PixelSize { get }

  /// Waits for one frame and lends it to `deliver`. Returns with none when `stop` is raised or the
  /// frame was bad.
  func nextFrame(stop: Alarm, deliver: (RawFrame, _ captured: Instant) -> Void) throws(CameraError)
}

/// What a camera's first client asks for. A device takes the nearest mode; files keep their own.
public struct CameraSettings: Equatable, Sendable {
  public var size: PixelSize = PixelSize(width: 1920, height: 1080)
  public var framesPerSecond: Double = 30
  public var orientation: Orientation = .upright

  public init() {}
}

/// Why a camera cannot start or go on. The text names the cause and the cure.
public enum CameraError: Error, Equatable, Sendable, CustomStringConvertible {
  case missing
  case busy(path: String)
  case forbidden(path: String)
  case failed(String)

  /// Classifies a failed call on the device or file at `path`.
  init(_ error: SystemError, path: String) {
    switch error.code {
    case .notFound, .noDevice, .noDeviceOrAddress: self = .missing
    case .busy: self = .busy(path: path)
    case .accessDenied, .notPermitted: self = .forbidden(path: path)
    case .noSpace:
      self = .failed(
        "\(path) lacks USB bandwidth; ask for a smaller size, or move it to another USB controller")
    default: self = .failed("\(path): \(error)")
    }
  }

  static func wrapping<T>(_ body: @autoclosure () throws(SystemError) -> T, path: String) throws(CameraError)
    -> T
  {
    do { return try body() } catch { throw CameraError(error, path: path) }
  }

  public var description: String {
    switch self {
    case .missing: "No camera available"
    case .busy(let path): "\(path) is in use by another program; close that program"
    case .forbidden(let path) where path.hasPrefix("/dev/"):
      "no permission to use \(path); add yourself to the video group and log in again"
    case .forbidden(let path): "no permission to read \(path)"
    case .failed(let message): message
    }
  }
}
