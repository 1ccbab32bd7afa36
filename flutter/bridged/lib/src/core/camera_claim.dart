import 'barcode.dart';
import 'options.dart';
import 'scan_hint.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'tracked_item.dart';
import 'viewers.dart';

/// One request for a camera, from a start until its stop or failure.
final class CameraClaim {
  CameraClaim({
    required this.owner,
    required this.camera,
    required this.scan,
    required this.previewLimit,
    required this.memory,
    required this.onState,
    required this.onBarcodes,
    required this.onItems,
    required this.onMemory,
    required this.onHints,
    required this.onStopped,
  });

  /// The controller, which may make many claims in its life.
  final Object owner;
  final CameraOptions camera;

  /// These three are read each time that they are sent.
  final ScanOptions Function() scan;
  final PixelSize? Function() previewLimit;
  final Object? Function() memory;

  final void Function(ScannerState) onState;
  final void Function(List<ScanHint>) onHints;

  /// These three also get what was on its way when the claim lost the camera.
  final void Function(List<Barcode>, {required bool isLate}) onBarcodes;
  final void Function(List<ItemPlace>) onItems;
  final void Function(Object?) onMemory;

  /// The daemon has stopped the camera by itself.
  final void Function() onStopped;

  /// Why the camera did not open.
  ScannerException? failure;
}
