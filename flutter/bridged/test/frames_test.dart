import 'dart:typed_data';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  late FakeDaemon daemon;
  late Camera camera;
  int fetches() => daemon.calls.where((call) => call == 'nextFrame').length;
  setUp(() {
    daemon =
        FakeDaemon()
          ..results['nextFrame'] = {
            'bytes': Uint8List(12),
            'width': 4,
            'height': 2,
            'frame': 1,
            'timestamp': 7,
          };
    camera = daemon.plainCamera();
  });
  tearDown(() => camera.dispose());

  test('no frame is fetched while the listener is busy', () async {
    await camera.start();
    var frames = 0;
    await for (final _ in camera.frames(FrameFormat.yuv420)) {
      await pump();
      expect(fetches(), ++frames);
      if (frames == 3) break;
    }
    await pump();
    expect(fetches(), 3);
    expect(daemon.arguments['nextFrame'], {'format': 'yuv420', 'after': 7});
  });

  test('frames wait for the camera, and end with its controller', () async {
    final count = camera.frames(FrameFormat.nv21).length;
    await pump();
    expect(fetches(), 0);
    await camera.start();
    await pump();
    await camera.dispose();
    expect(await count, greaterThan(0));
  });

  test('a refusal ends the stream with its error', () async {
    await camera.start();
    const refusal = ScannerException(
      ScannerErrorCode.limitExceeded,
      'Too many readers',
    );
    daemon.failures['nextFrame'] = refusal;
    await expectLater(
      camera.frames(FrameFormat.bgra),
      emitsInOrder([emitsError(refusal), emitsDone]),
    );
  });
}
