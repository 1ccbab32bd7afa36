@_exported import BarcodeModel
@_exported import ChannelCodec

/// The daemon's channel names.
public enum Channel {
  /// Cameras, options, still pictures and events.
  public static let scan: String = "barcode_scan"
  /// Access to a running camera's frames.
  public static let texture: String = "bridged/texture"
}

/// The codes of the daemon's errors.
public enum ErrorCode: String, Sendable {
  /// There is no camera, or it is unplugged.
  case noCamera = "no_camera"
  /// Another program streams from the device.
  case cameraBusy = "camera_busy"
  /// The daemon may not open the device or file.
  case permissionDenied = "permission_denied"
  /// The camera failed to start for another reason.
  case cameraError = "camera_error"
  /// A key, type or value is not allowed. Nothing has changed.
  case badArguments = "bad_arguments"
  /// The picture is damaged, too large or of another format.
  case badImage = "bad_image"
  /// One of the protocol's limits was reached.
  case limitExceeded = "limit_exceeded"
  /// The call needs a running camera, a recording or a recent past that there is not, or no recording.
  case wrongState = "wrong_state"
  /// A part of GStreamer that recording needs is not installed. The message names its package.
  case encoderMissing = "encoder_missing"
  /// Sound was asked for, and no microphone opens.
  case noMicrophone = "no_microphone"
  /// The recorder failed to start, or could not write a clip.
  case recordingError = "recording_error"
}

extension MethodError {
  /// An error with one of the daemon's codes.
  public init(_ code: ErrorCode, _ message: String) { self.init(code: code.rawValue, message: message) }
}

/// Unwraps a part of a reply that the contract promises.
package func require<T>(_ value: T?, _ what: @autoclosure () -> String) throws(ConnectionError) -> T {
  guard let value else { throw .unexpectedReply("expected \(what())") }
  return value
}
