import Posix

/// Why a camera cannot start or go on. The text names the cause and the cure.
public enum CameraError: Error, Equatable, Sendable, CustomStringConvertible {
  case missing
  case busy(path: String)
  case forbidden(path: String)
  /// The user or a server has refused access.
  case denied(String)
  case unresponsive(path: String)
  case needsLibcamera(name: String)
  /// GStreamer, or a part of it, is not on this machine.
  case notInstalled(String)
  /// The camera did not start in one mode, and may in another.
  case modeFailed(String)
  /// The process that runs GStreamer has died.
  case crashed(String)
  /// The camera has started, and no good frame comes.
  case silent(String)
  /// A client named a camera or a control that there is not, or a value that does not fit.
  case refused(String)
  /// The daemon is out of descriptors or memory, through no fault of the camera.
  case exhausted(SystemError)
  case failed(String)

  /// What to do about `missing`, whose own text is fixed by the protocol.
  public static let cureForMissing: String = "plug in the camera, or check its cable"

  /// An opening that was cut short because the camera is no longer wanted.
  static let stopped: CameraError = .failed("the camera was stopped")

  static func cutShort(path: String) -> CameraError { .failed("\(path): it is cut short") }

  /// Classifies a failed call on the device or file at `path`.
  package init(_ error: SystemError, path: String) {
    switch error.code {
    case _ where error.code.isExhaustion: self = .exhausted(error)
    case .notFound, .noDevice, .noDeviceOrAddress: self = .missing
    case .busy: self = .busy(path: path)
    case .accessDenied, .notPermitted: self = .forbidden(path: path)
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
      // A systemd user manager, and all that it starts, keeps the groups that it began with.
      "no permission to use \(path); add yourself to the video group and log in again, and if systemd runs "
        + "the daemon or the user lingers, reboot or `sudo systemctl restart user@\(CurrentProcess.user)`"
    case .forbidden(let path): "no permission to read \(path)"
    case .unresponsive(let path): "\(path) does not answer; replug it, or restart what provides it"
    case .needsLibcamera(let name):
      "\(name) needs libcamera; install \(GStreamerPart.libcamera.package), "
        + "and use the libcamera: camera that `bridged cameras` then lists"
    case .exhausted(let error): "the daemon \(error); close other clients, or raise its limits"
    case .denied(let message), .notInstalled(let message), .modeFailed(let message), .refused(let message),
      .crashed(let message), .silent(let message), .failed(let message):
      message
    }
  }
}
