import 'dart:typed_data';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';

final Map<String, Object?> _picture = {
  'bytes': Uint8List(3),
  'width': 4,
  'height': 2,
  'frame': 7,
};

final Barcode _code = Barcode(
  'a',
  frame: 7,
  timestamp: const Duration(milliseconds: 9),
);

void main() {
  test("the daemon is asked for the code's very frame", () async {
    final daemon = FakeDaemon()..results['takePicture'] = _picture;
    final scanner = daemon.scanner();
    await scanner.start();
    final picture = await scanner.takePicture(
      of: _code,
      unmirrored: true,
      maxWidth: 4,
      quality: 50,
    );
    expect(daemon.arguments['takePicture'], {
      'frame': 7,
      'timestamp': 9000,
      'mirror': false,
      'maxWidth': 4,
      'quality': 50,
    });
    expect([picture?.bytes.length, picture?.width, picture?.frame], [3, 4, 7]);
  });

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

  test('a code that came from no frame has no picture', () async {
    final daemon = FakeDaemon()..results['takePicture'] = _picture;
    final scanner = daemon.scanner();
    await scanner.start();
    expect(await scanner.takePicture(of: Barcode('typed in')), null);
  });

  test(
    'a paused controller passes on the options, and a stopped one has only the frames of its codes',
    () async {
      final daemon = FakeDaemon()..results['takePicture'] = _picture;
      final scanner = daemon.scanner();
      await scanner.start();
      await scanner.pause();
      expect(await scanner.takePicture(maxHeight: 2), isNotNull);
      expect(daemon.arguments['takePicture'], {'maxHeight': 2});
      await scanner.stop();
      expect(await scanner.takePicture(), null);
      expect(await scanner.takePicture(of: _code), isNotNull);
    },
  );
}
