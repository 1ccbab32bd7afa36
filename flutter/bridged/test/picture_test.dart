import 'dart:typed_data';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

final Map<String, Object?> _picture = {
  'bytes': Uint8List(3),
  'width': 4,
  'height': 2,
  'frame': 7,
};
const CameraOptions _keeping = CameraOptions(keepFrames: true);

void main() {
  test(
    "the daemon is asked for the code's frame, and the plugin copies nothing",
    () async {
      final daemon = FakeDaemon()..results['takePicture'] = _picture;
      final scanner = daemon.scanner(camera: _keeping);
      await scanner.start();
      final picture = await scanner.takePicture(
        of: Barcode('a', frame: 7),
        unmirrored: true,
        maxWidth: 4,
        quality: 50,
      );
      expect(daemon.arguments['takePicture'], {
        'frame': 7,
        'mirror': false,
        'maxWidth': 4,
        'quality': 50,
      });
      expect(
        [picture?.bytes.length, picture?.width, picture?.frame],
        [3, 4, 7],
      );
      expect(daemon.calls, isNot(contains('keepFrames')));
    },
  );

  test('a picture waits for a start that is under way', () async {
    final daemon = FakeDaemon()..results['takePicture'] = _picture;
    final scanner = daemon.scanner();
    expect(await scanner.takePicture(), null);
    scanner.start().ignore();
    expect(await scanner.takePicture(), isNotNull);
    expect(daemon.calls.sublist(daemon.calls.length - 2), [
      'getPreviewHeight',
      'takePicture',
    ]);
  });

  test(
    'with an older daemon, frames are kept only for a camera that asks',
    () async {
      final daemon = FakeDaemon()..failures['takePicture'] = notImplemented;
      daemon.results['getPicture'] = _picture;
      final scanner = daemon.scanner(camera: _keeping);
      await scanner.start();
      expect(daemon.arguments['keepFrames'], true);
      expect((await scanner.takePicture(of: Barcode('a', frame: 6)))?.frame, 7);
      expect(daemon.arguments['getPicture'], 6);
      expect(
        await thrownBy<ScannerException>(scanner.takePicture(quality: 50)),
        notImplemented,
      );
      await daemon.scanner().start();
      expect(daemon.arguments['keepFrames'], false);
    },
  );

  test('with an older daemon, a picture waits for the first frame', () async {
    final daemon = FakeDaemon()..failures['takePicture'] = notImplemented;
    daemon.beforeReply['getPicture'] =
        () => daemon.results['getPicture'] = _picture;
    final scanner = daemon.scanner();
    await scanner.start();
    expect(await scanner.takePicture(), isNotNull);
  });
}
