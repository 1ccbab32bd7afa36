import 'dart:io';

import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter_test/flutter_test.dart';

import 'waiting.dart';

void main() {
  late FakeCamera fake;
  late Directory folder;
  setUp(() {
    fake = FakeCamera(width: 40, height: 20)..install();
    folder = Directory.systemTemp.createTempSync('bridged-');
  });
  tearDown(() {
    FakeCamera.uninstall();
    folder.deleteSync(recursive: true);
  });

  testWidgets("a fake's recording ends as a real one does, and leaves an MP4", (
    tester,
  ) async {
    final camera = BridgedCamera();
    final endings = <RecordingEnd, Future<void> Function(Recording)>{
      RecordingEnd.stopped: (recording) => recording.stop(),
      RecordingEnd.maxDuration: (_) => tester.pump(const Duration(seconds: 5)),
      RecordingEnd.cameraStopped: (_) => camera.stop(),
      RecordingEnd.cameraLost: (_) async => fake.unplug(),
    };
    for (final MapEntry(key: end, value: cause) in endings.entries) {
      await camera.start();
      final recording = await camera.startRecording(
        '${folder.path}/${end.name}',
        maxDuration: const Duration(seconds: 5),
      );
      expect(fake.isRecording, true);
      await cause(recording);
      expect([(await recording.ended).end, fake.isRecording], [end, false]);
      expect(
        File(recording.path).readAsBytesSync().sublist(4, 8),
        'ftyp'.codeUnits,
      );
    }
  });

  testWidgets('a fake saves what it keeps, and overwrites no file', (
    tester,
  ) async {
    final camera = BridgedCamera();
    await camera.start();
    Future<ScannerErrorCode> refusal() async =>
        (await thrownBy<ScannerException>(
          camera.saveRecent('${folder.path}/clip'),
        )).code;
    expect(await refusal(), ScannerErrorCode.wrongState);
    await camera.keepRecent(const Duration(seconds: 5));
    await camera.saveRecent('${folder.path}/clip');
    expect(await refusal(), ScannerErrorCode.fileExists);
  });

  for (final (format, length) in [
    (FrameFormat.bgra, 800),
    (FrameFormat.yuv420, 300),
    (FrameFormat.jpeg, anything),
  ]) {
    testWidgets('a fake gives one ${format.name} frame for each change', (
      tester,
    ) async {
      final camera = BridgedCamera()..previewLimit = (width: 20, height: 20);
      await camera.start();
      final frames = <CameraFrame>[];
      final listening = camera.frames(format).listen(frames.add);
      await tester.pump(const Duration(seconds: 1));
      fake.clear();
      await tester.pump(const Duration(seconds: 1));
      expect(frames.map((frame) => frame.bytes.length), [length, length]);
      await listening.cancel();
    });
  }
}
