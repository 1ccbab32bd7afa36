import 'scanner_exception.dart';

enum ScannerStatus {
  stopped,
  starting,
  running,

  /// Frames or scans have stopped. Without frames, the preview holds the last one.
  lost,

  /// The camera is released, and the preview holds the last frame.
  paused,

  /// A controller that started later has the same camera. This one resumes when that one stops.
  suspended,

  /// The camera did not start. Starting again retries, and a view does so by itself.
  failed,
}

/// The engine's texture, and its size in pixels.
typedef Preview = ({int textureId, int width, int height});

/// What a controller is doing.
final class ScannerState {
  const ScannerState(this.status, {this.preview, this.error});

  final ScannerStatus status;

  /// Set while running, lost or paused.
  final Preview? preview;

  /// Set while lost or failed.
  final ScannerException? error;

  @override
  bool operator ==(Object other) =>
      other is ScannerState &&
      other.status == status &&
      other.preview == preview &&
      other.error == error;

  @override
  int get hashCode => Object.hash(status, preview, error);

  @override
  String toString() => [status.name, preview, error].nonNulls.join(' ');
}
