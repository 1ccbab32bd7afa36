import 'package:bridged/src/core/scanner_exception.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  for (final feedback in [true, false]) {
    test(
      'scanOne gives the first code and releases the camera, feedback $feedback',
      () async {
        final daemon = FakeDaemon();
        final result = daemon.scanner().scanOne(feedback: feedback);
        await pump();
        daemon
          ..detect([])
          ..detect(['a', 'b'])
          ..detect(['c']);
        expect((await result)?.text, 'a');
        expect([daemon.camera, daemon.sounds], [null, feedback ? 1 : 0]);
      },
    );
  }

  test('scanOne succeeds on a machine that cannot play the sound', () async {
    final daemon = FakeDaemon();
    daemon.failures['playFeedback'] = const ScannerException(
      ScannerErrorCode.unsupported,
      'Silent',
    );
    daemon.beforeReply['startCamera'] = () => daemon.detect(['a']);
    expect((await daemon.scanner().scanOne())?.text, 'a');
  });

  test('a stop cancels scanOne silently', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner();
    daemon.beforeReply['getPreviewWidth'] = scanner.stop;
    expect(await scanner.scanOne(), null);
    expect([daemon.camera, daemon.sounds], [null, 0]);
  });

  test('scanOne throws when there is no camera', () async {
    final daemon = FakeDaemon()..failures['startCamera'] = noCamera;
    expect(
      await thrownBy<ScannerException>(daemon.scanner().scanOne()),
      noCamera,
    );
  });
}
