/// Fake cameras and a fake hand scanner for widget tests, which then need no daemon and no plugin.
library;

export 'src/testing/fake_camera.dart' show FakeCamera;
export 'src/testing/fake_hand_scanner.dart';
