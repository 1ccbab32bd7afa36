import '../core/scanner.dart';
import '../core/shared_camera.dart';
import 'channel_transport.dart';

/// Starts and stops the camera, and reports its state and barcodes.
///
/// An app's controllers share one camera: the last to start has it, and the
/// one before resumes when that one stops. Call [dispose] when done.
class ScannerController extends Scanner {
  ScannerController({super.camera, super.scan}) : super(_sharedCamera);

  static final SharedCamera _sharedCamera = SharedCamera(ChannelTransport());
}
