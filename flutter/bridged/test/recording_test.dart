import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  late FakeDaemon daemon;
  late Camera camera;
  setUp(() async {
    daemon =
        FakeDaemon()
          ..results['stopRecording'] = {
            'reason': 'stopped',
            'durationMs': 1500,
          };
    camera = daemon.plainCamera();
    await camera.start();
    daemon.calls.clear();
  });

  test(
    'a camera does not scan, and leaves a scanner of the same device running',
    () async {
      final scanner = daemon.scanner();
      await scanner.start();
      final second = daemon.plainCamera();
      await second.start();
      expect(
        {camera.state.status, scanner.state.status, second.state.status},
        {ScannerStatus.running},
      );
      expect(
        [for (var n = 0; n < 3; n++) daemon.channel(n).scanOptions['scanning']],
        [false, true, false],
      );
    },
  );

  test(
    'a change of camera stops the first only if nothing is recorded',
    () async {
      final recording = await camera.startRecording('a.mp4');
      await camera.start(camera: const CameraOptions(device: 'other'));
      expect(daemon.calls, isNot(contains('stopCamera')));
      expect(
        (await recording.stop()).duration,
        const Duration(milliseconds: 1500),
      );
      await camera.start(camera: const CameraOptions(device: 'third'));
      expect(daemon.calls, contains('stopCamera'));
    },
  );

  test(
    'a recording that ends as it starts is told, and then ignores its calls',
    () async {
      daemon.beforeReply['startRecording'] =
          () => daemon.send('onRecordingEnded', {
            'reason': 'new in a later version',
            'message': 'Why',
          });
      final recording = await camera.startRecording('a.mp4');
      await recording.pause();
      final video = await recording.stop();
      expect(
        (video.path, video.end, video.message),
        ('a.mp4', RecordingEnd.failed, 'Why'),
      );
      expect(daemon.calls, ['startRecording']);
    },
  );

  test('a stop that loses the daemon still gives the video', () async {
    final recording = await camera.startRecording('a.mp4');
    daemon.failures['stopRecording'] = const ScannerException(
      ScannerErrorCode.daemonLost,
      'Gone',
    );
    final stopped = recording.stop();
    await pump();
    daemon.send('onRecordingEnded', {
      'reason': 'daemonLost',
      'message': 'Gone',
    });
    expect((await stopped).end, RecordingEnd.daemonLost);
  });

  test(
    'a refused start leaves room for the next, and a second at once is refused',
    () async {
      daemon.failures['startRecording'] = noCamera;
      await thrownBy<ScannerException>(camera.startRecording('a.mp4'));
      daemon.failures.clear();
      await camera.startRecording('b.mp4');
      final error = await thrownBy<ScannerException>(
        camera.startRecording('c.mp4'),
      );
      expect(error.code, ScannerErrorCode.wrongState);
    },
  );

  test('disposing waits until the file is whole', () async {
    await camera.startRecording('a.mp4');
    final disposals = record(camera.dispose().asStream());
    await pump();
    expect((daemon.camera, disposals.length), (null, 0));
    daemon.send('onRecordingEnded', {'reason': 'cameraStopped'});
    await pump();
    expect(disposals.length, 1);
  });

  test(
    "the seconds that a stopped camera has kept are nobody else's, and end with it",
    () async {
      await camera.keepRecent(const Duration(milliseconds: 2500));
      expect(daemon.arguments['keepRecent'], containsPair('seconds', 2.5));
      await camera.stop();
      await daemon.plainCamera().start();
      expect(daemon.camera, null);
      await camera.dispose();
      expect(daemon.arguments, containsPair('keepRecent', null));
    },
  );
}
