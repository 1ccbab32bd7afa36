import 'barcode.dart';
import 'options.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';

/// One request for the camera, from a start until its stop or failure.
final class CameraClaim {
  CameraClaim({
    required this.camera,
    required this.scan,
    required this.onState,
    required this.onBarcodes,
  });

  final CameraOptions camera;

  /// Read each time the camera opens for this claim.
  final ScanOptions Function() scan;
  final void Function(ScannerState) onState;
  final void Function(List<Barcode>) onBarcodes;

  /// Why the camera did not open.
  ScannerException? failure;
}
