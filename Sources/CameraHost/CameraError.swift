import Posix

/// Why a camera cannot start or go on. The text names the cause and the cure.
public enum CameraError: Error, Equatable, Sendable, CustomStringConvertible {
  case missing
  case busy(path: String)
  case forbidden(path: String)
  case needsLibcamera(name: String)
  /// A client named a camera or a control that there is not, or a value that does not fit.
  case refused(String)
  /// The daemon is out of descriptors or memory, through no fault of the camera.
  case exhausted(SystemError)
  case failed(String)

  /// What to do about `missing`, whose own text is fixed by the protocol.
  public static let cureForMissing: String = "plug in the camera, or check its cable"

  /// Classifies a failed call on the device or file at `path`.
  package init(_ error: SystemError, path: String) {
    switch error.code {
    case _ where error.code.isExhaustion: self = .exhausted(error)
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
    case .needsLibcamera(let name):
      "\(name) needs libcamera, which bridged does not use; "
        + "plug in a USB camera, or relay this one to v4l2loopback"
    case .exhausted(let error): "the daemon \(error); close other clients, or raise its limits"
    case .refused(let message), .failed(let message): message
    }
  }
}
