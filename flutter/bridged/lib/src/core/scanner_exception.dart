/// The kind of a failure.
enum ScannerErrorCode {
  noCamera('no_camera'),
  cameraBusy('camera_busy'),
  permissionDenied('permission_denied'),
  cameraError('camera_error'),
  badArguments('bad_arguments'),
  badImage('bad_image'),
  limitExceeded('limit_exceeded'),

  /// A call of recording that needs a running camera, a recording, or none.
  wrongState('wrong_state'),

  /// The message names the package to install.
  encoderMissing('encoder_missing'),
  noMicrophone('no_microphone'),
  recordingError('recording_error'),

  /// A video's file is there already, or cannot be created.
  fileExists('file_exists'),
  fileError('file_error'),

  /// No daemon runs, and none is installed.
  daemonMissing('daemon_missing'),

  /// The daemon ended, or stopped answering, during the call.
  daemonLost('daemon_lost'),

  /// Frames or scans have stopped. They resume by themselves when they can.
  cameraLost('camera_lost'),

  /// A hand scanner's keys broke off, or do not spell one certain text.
  badKeys('bad_keys'),

  /// This platform has no plugin, or the daemon is older than this package.
  unsupported('unsupported'),

  /// A code that is newer than this package.
  unknown('unknown');

  const ScannerErrorCode(this.wireName);

  factory ScannerErrorCode.fromWire(String name) =>
      values.firstWhere((code) => code.wireName == name, orElse: () => unknown);

  final String wireName;
}

/// A failure of the camera, the daemon or a call.
final class ScannerException implements Exception {
  const ScannerException(this.code, this.message);

  final ScannerErrorCode code;

  /// The cause and the cure, for people.
  final String message;

  @override
  bool operator ==(Object other) =>
      other is ScannerException &&
      other.code == code &&
      other.message == message;

  @override
  int get hashCode => Object.hash(code, message);

  @override
  String toString() => 'ScannerException(${code.wireName}): $message';
}
