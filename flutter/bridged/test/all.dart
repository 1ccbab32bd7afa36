import 'content_tests.dart';
import 'device_tests.dart';
import 'harness.dart';
import 'lifecycle_tests.dart';
import 'one_shot_tests.dart';
import 'outline_tests.dart';
import 'placement_tests.dart';
import 'sharing_tests.dart';
import 'wire_tests.dart';

Future<void> main() {
  wireTests();
  contentTests();
  deviceTests();
  placementTests();
  lifecycleTests();
  sharingTests();
  oneShotTests();
  outlineTests();
  return runTests();
}
