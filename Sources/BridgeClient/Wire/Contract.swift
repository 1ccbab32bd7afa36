/// The daemon's channel names.
public enum Channel {
  public static let scan: String = "barcode_scan"
  public static let texture: String = "bridged/texture"
}

/// The codes of the daemon's errors.
public enum ErrorCode: String, Sendable {
  case noCamera = "no_camera"
  case cameraBusy = "camera_busy"
  case permissionDenied = "permission_denied"
  case cameraError = "camera_error"
  case badArguments = "bad_arguments"
  case badImage = "bad_image"
  case limitExceeded = "limit_exceeded"
}

extension MethodError {
  public init(_ code: ErrorCode, _ message: String) { self.init(code: code.rawValue, message: message) }
}

/// Unwraps a part of a reply that the contract promises.
package func require<T>(_ value: T?, _ what: @autoclosure () -> String) throws(ConnectionError) -> T {
  guard let value else { throw .unexpectedReply("expected \(what())") }
  return value
}
