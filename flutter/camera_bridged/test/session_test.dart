import 'package:bridged/core.dart';
import 'package:camera_bridged/src/core/events.dart';
import 'package:camera_bridged/src/core/settings.dart';
import 'package:flutter_test/flutter_test.dart';

import 'app.dart';

void main() {
  test(
    'cameras that work come first, and a face-unlock sensor only alone',
    () async {
      final app = App();
      final infrared = {...wireCamera('ir'), 'infrared': true};
      app.daemon.results['listCameras'] = [
        wireCamera('busy', error: 'Busy'),
        infrared,
        wireCamera('lid', facing: 'front'),
      ];
      expect(await app.sessions.available(), [
        (name: 'lid <lid>', facing: Facing.front),
        (name: 'busy <busy>', facing: Facing.external),
      ]);
      app.daemon.results['listCameras'] = [infrared];
      expect((await app.sessions.available()).single.name, 'ir <ir>');
    },
  );

  test(
    'the greatest preset asks for the largest mode, and the others for their own size',
    () async {
      final app = App();
      app.daemon.results['listCameras'] = [
        {
          ...wireCamera('usb', facing: 'front'),
          'modes': [
            for (final (width, height) in [
              (1920, 1080),
              (2592, 1944),
              (640, 480),
            ])
              {'format': 'MJPG', 'width': width, 'height': height},
          ],
        },
      ];
      for (final (preset, width) in [(Preset.max, 2592), (Preset.high, 1280)]) {
        final session = await app.open(Settings(preset: preset, fps: 15));
        expect(
          (
            session.preview?.width,
            app.daemon.camera?['fps'],
            session.isMirrored,
          ),
          (width, 15, true),
        );
        await session.dispose();
      }
    },
  );

  test('failures have the codes of the other platforms', () async {
    final app = App();
    for (final (cause, code) in [
      (ScannerErrorCode.permissionDenied, 'CameraAccessDenied'),
      (ScannerErrorCode.cameraBusy, 'cameraNotReadable'),
      (ScannerErrorCode.daemonMissing, 'daemon_missing'),
    ]) {
      app.daemon.failures['startCamera'] = ScannerException(cause, 'Why');
      expect(await codeOf(app.open), code);
    }
    app.daemon.failures.clear();
    final session = await app.open(const Settings(hasAudio: true));
    app.daemon.failures['startRecording'] = const ScannerException(
      ScannerErrorCode.permissionDenied,
      'Why',
    );
    expect(await codeOf(session.filming.start), 'AudioAccessDenied');
    expect(
      await codeOf(() => app.sessions.filming),
      'setDescriptionWhileRecordingFailed',
    );
    expect(await codeOf(() => app.sessions[99]), 'cameraNotFound');
  });

  test(
    "a video has the app's rates, or the nearest that the daemon takes",
    () async {
      final app = App();
      final session = await app.open(
        const Settings(fps: 24, videoBitrate: 1, audioBitrate: 64000),
      );
      await session.filming.start();
      final options =
          app.daemon.arguments['startRecording'] as Map<Object?, Object?>;
      expect(
        [options['fps'], options['videoBitrate'], options['audioBitrate']],
        [24, 10000, 64000],
      );
    },
  );

  test(
    'a change to a camera that fails goes back to the first, and the video is still given',
    () async {
      final app = App();
      final daemon = app.daemon;
      final session = await app.open();
      await session.filming.start();
      daemon.failures['startCamera'] = noCamera;
      daemon.beforeReply['stopCamera'] = () {
        daemon.failures.clear();
        daemon.send('onRecordingEnded', {'reason': 'cameraStopped'});
      };
      expect(await codeOf(() => session.switchTo('other')), 'cameraNotFound');
      expect(daemon.camera?['device'], 'usb');
      expect(await session.filming.stop(), endsWith('.mp4'));
    },
  );

  test(
    "each id has its own events, whose streams outlast it for the controller's sake",
    () async {
      final app = App();
      final ends = <int>[];
      final closings = [
        record(app.sessions.events<Closing>(1)),
        record(app.sessions.events<Closing>(2)),
      ];
      app.sessions.events<Troubled>(1).listen(null, onDone: () => ends.add(1));
      await app.open();
      await app.open();
      await app.sessions.dispose(1);
      await app.sessions.dispose(1);
      await pump();
      expect([closings[0].length, closings[1].length, ends.length], [1, 0, 0]);
    },
  );
}
