/// Fake cameras for widget tests, which then need no daemon and no plugin.
library;

export 'src/testing/fake_camera.dart' show FakeCamera;
