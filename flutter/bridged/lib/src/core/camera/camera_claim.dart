import '../scanner_exception.dart';
import '../scanner_state.dart';
import 'camera_options.dart';

/// [isLate] marks what was on its way when the claim lost the camera.
typedef EventHandler =
    void Function(String event, Object? argument, {required bool isLate});

typedef PreviewSettings = ({PixelSize? limit, bool isFrozen});

/// One request for a camera, from a start until its stop or failure.
final class CameraClaim {
  CameraClaim({
    required this.owner,
    required this.camera,
    required this.isExclusive,
    required this.arguments,
    required this.preview,
    required this.onState,
    required this.onStopped,
    required this.onEvent,
  });

  /// The controller, which may make many claims in its life.
  final Object owner;
  final CameraOptions camera;

  /// Of the exclusive claims on one camera, only the newest has it. Others always do.
  final bool isExclusive;

  /// These two are read each time that they are sent.
  final Map<String, Object?> Function() arguments;
  final PreviewSettings Function() preview;

  final void Function(ScannerState) onState;

  /// The daemon has stopped the camera by itself.
  final void Function() onStopped;

  /// Gets the events that are not the channel's own concern.
  final EventHandler onEvent;

  /// Why the camera did not open.
  ScannerException? failure;
}
