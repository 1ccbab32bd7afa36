import 'package:bridged/src/core/camera/camera_options.dart';
import 'package:bridged/src/core/options.dart';
import 'package:bridged/src/core/scanner_exception.dart';
import 'package:bridged/src/core/scanner_state.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  test(
    'a start gives the preview and barcodes, and a stop ends both at once',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      final states = record(scanner.states.map((state) => state.status.name));
      final texts = record(scanner.barcodes.map((found) => found.single.text));
      await scanner.start();
      expect(scanner.state.preview, (textureId: 1, width: 640, height: 480));
      daemon.detect(['a']);
      final stopped = scanner.stop();
      daemon.detect(['late']);
      await stopped;
      expect(daemon.camera, null);
      expect(texts, ['a']);
      expect(states, ['starting', 'running', 'stopped']);
    },
  );

  test(
    'a second start keeps the texture, and new camera options reopen it',
    () async {
      final scanner = FakeDaemon().scanner();
      await Future.wait([scanner.start(), scanner.start()]);
      expect(scanner.state.preview?.textureId, 1);
      await scanner.start(camera: const CameraOptions(width: 320));
      expect(scanner.state.preview, (textureId: 2, width: 320, height: 480));
    },
  );

  test('a failed start throws, is reported, and can be retried', () async {
    final daemon = FakeDaemon()..failures['startCamera'] = noCamera;
    final scanner = daemon.scanner();
    final errors = record(scanner.errors);
    expect(await thrownBy<ScannerException>(scanner.start()), noCamera);
    expect(
      scanner.state,
      const ScannerState(ScannerStatus.failed, error: noCamera),
    );
    daemon.failures.clear();
    await scanner.start();
    expect(scanner.state.status, ScannerStatus.running);
    expect(errors, [noCamera]);
  });

  test('a start that fails halfway releases the camera', () async {
    final daemon = FakeDaemon()..failures['getPreviewHeight'] = noCamera;
    await thrownBy<ScannerException>(daemon.scanner().start());
    expect(daemon.camera, null);
  });

  test(
    'disposing during a start releases the camera and ends the streams',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      final states = scanner.states.map((state) => state.status.name).toList();
      daemon.beforeReply['startCamera'] = scanner.dispose;
      await scanner.start();
      expect(daemon.camera, null);
      expect(await states, ['starting', 'stopped']);
      await scanner.dispose();
      await thrownBy<StateError>(scanner.start());
    },
  );

  test('options from before a hot restart do not survive', () async {
    final daemon = FakeDaemon();
    await daemon.invoke('startCamera', {'width': 99, 'maxBarcodes': 1});
    final scanner = daemon.scanner(camera: const CameraOptions(width: 320));
    await scanner.start();
    expect(scanner.state.preview?.width, 320);
    expect(daemon.scanOptions['maxBarcodes'], null);
  });

  test('events that overtake the replies to a start count', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner();
    final found = record(scanner.barcodes);
    daemon.beforeReply['startCamera'] = () {
      daemon.detect(['a']);
      daemon.announce({'state': 'lost', 'message': 'Unplugged'});
    };
    daemon.beforeReply['getPreviewHeight'] =
        () => daemon.announce({'state': 'resized', 'width': 8, 'height': 6});
    await scanner.start();
    expect(found.length, 1);
    expect(scanner.state.status, ScannerStatus.lost);
    expect(scanner.state.preview, (textureId: 1, width: 8, height: 6));
  });

  test(
    'a lost camera keeps its texture, and comes back at a new size',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      final errors = record(
        scanner.errors.map((error) => (error.code, error.message)),
      );
      await scanner.start();
      daemon.announce({'state': 'lost', 'message': 'Unplugged'});
      daemon.announce({'state': 'resized', 'width': 8, 'height': 6});
      daemon.announce({'state': 'new in a later version'});
      expect(scanner.state.status, ScannerStatus.lost);
      daemon.announce({'state': 'back'});
      expect(
        scanner.state,
        const ScannerState(
          ScannerStatus.running,
          preview: (textureId: 1, width: 8, height: 6),
        ),
      );
      await pump();
      expect(errors, [(ScannerErrorCode.cameraLost, 'Unplugged')]);
    },
  );

  test(
    'options set during a start arrive, and refused ones are forgotten',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      await Future.wait([
        scanner.start(),
        scanner.configure(const ScanOptions(maxBarcodes: 2)),
      ]);
      expect(daemon.scanOptions['maxBarcodes'], 2);
      daemon.failures['configure'] = const ScannerException(
        ScannerErrorCode.badArguments,
        'Too few',
      );
      await thrownBy<ScannerException>(
        scanner.configure(const ScanOptions(maxBarcodes: 0)),
      );
      await scanner.stop();
      await scanner.start();
      expect(daemon.scanOptions['maxBarcodes'], 2);
    },
  );

  test('stopAfterFirst stops at the first list that is not empty', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner(
      scan: const ScanOptions(stopAfterFirst: true),
    );
    await scanner.start();
    daemon.detect([]);
    expect(scanner.state.status, ScannerStatus.running);
    daemon.detect(['a']);
    expect(scanner.state.status, ScannerStatus.stopped);
  });

  test('the camera runs while any view is in sight', () async {
    final daemon = FakeDaemon();
    final scanner =
        daemon.scanner()
          ..addViewer()
          ..addViewer()
          ..removeViewer();
    await pump();
    expect(scanner.state.status, ScannerStatus.running);
    scanner.removeViewer();
    await pump();
    expect(daemon.camera, null);
    scanner.addViewer();
    await pump();
    expect(scanner.state.preview?.textureId, 2);
  });
}
