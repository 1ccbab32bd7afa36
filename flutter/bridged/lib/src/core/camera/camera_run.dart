import '../scanner_exception.dart';
import '../scanner_state.dart';
import 'camera_claim.dart';

/// What is known of the camera since it was opened for [claim].
///
/// Events can arrive before the replies that give the texture, so the facts
/// are gathered in any order and the state follows from them.
final class CameraRun {
  CameraRun(this.claim);

  final CameraClaim claim;

  /// Completes when the camera has opened, has failed, or is wanted no more.
  late final Future<void> opening;

  /// Whether `startCamera` has been sent.
  bool hasStarted = false;
  int? _textureId;
  (int, int)? _size;
  ScannerException? _loss;

  ScannerState get state {
    if ((_textureId, _size) case (
      final int id,
      (final int width, final int height),
    )) {
      return ScannerState(
        _loss == null ? ScannerStatus.running : ScannerStatus.lost,
        preview: (textureId: id, width: width, height: height),
        error: _loss,
      );
    }
    return const ScannerState(ScannerStatus.starting);
  }

  void opened(int textureId, int width, int height) {
    _textureId = textureId;
    // The width and the height are two calls, and a resize may have come between them.
    _size ??= (width, height);
  }

  /// Takes the argument of `onCameraState`. States that it does not know change nothing.
  void apply(Object? event) {
    switch (event) {
      case {'state': 'lost', 'message': final String message}:
        _loss = ScannerException(ScannerErrorCode.cameraLost, message);
      case {'state': 'back'}:
        _loss = null;
      case {
        'state': 'resized',
        'width': final int width,
        'height': final int height,
      }:
        _size = (width, height);
    }
  }
}
