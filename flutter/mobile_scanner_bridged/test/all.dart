import '../../bridged/test/harness.dart';
import 'barcode_tests.dart';
import 'camera_tests.dart';
import 'control_tests.dart';
import 'detection_tests.dart';

Future<void> main() {
  barcodeTests();
  cameraTests();
  controlTests();
  detectionTests();
  return runTests();
}
