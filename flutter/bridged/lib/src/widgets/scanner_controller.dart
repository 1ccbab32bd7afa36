import '../core/scanner.dart';
import 'app_cameras.dart';

/// Starts and stops a camera, and reports its state and barcodes.
///
/// Controllers that name different devices run at the same time. Of those that
/// share a camera the last to start has it, and the one before resumes when
/// that one stops. Call [dispose] when done.
class ScannerController extends Scanner {
  ScannerController({super.camera, super.scan}) : super(appCameras);
}
