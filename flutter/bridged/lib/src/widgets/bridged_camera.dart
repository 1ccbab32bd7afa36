import '../core/camera/camera.dart';
import 'app_cameras.dart';

/// A camera that reads no barcodes, for a preview, photos, frames and videos.
///
/// Any number of these, and a `ScannerController`, can use one camera at the
/// same time. Call [dispose] when done.
class BridgedCamera extends Camera {
  BridgedCamera({super.camera}) : super(appCameras);
}
