import 'dart:math';

import 'package:bridged/src/core/camera/camera_options.dart';
import 'package:bridged/src/core/options.dart';
import 'package:bridged/src/core/scanner_exception.dart';
import 'package:bridged/src/core/scanner_state.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  test(
    'the later controller borrows the camera, and the earlier gets it back',
    () async {
      final daemon = FakeDaemon();
      final first = daemon.scanner();
      final second = daemon.scanner(scan: const ScanOptions(maxBarcodes: 1));
      final texts = [
        for (final scanner in [first, second])
          record(scanner.barcodes.map((found) => found.single.text)),
      ];
      await first.start();
      await second.start();
      await first.configure(const ScanOptions(maxBarcodes: 5));
      expect(
        [first.state.status, daemon.scanOptions['maxBarcodes']],
        [ScannerStatus.suspended, 1],
      );
      daemon.detect(['b']);
      await second.dispose();
      expect(
        [first.state.status, daemon.scanOptions['maxBarcodes']],
        [ScannerStatus.running, 5],
      );
      daemon.detect(['a']);
      await pump();
      expect(texts, [
        ['a'],
        ['b'],
      ]);
    },
  );

  test('a controller that fails to start hands the camera back', () async {
    final daemon = FakeDaemon();
    final first = daemon.scanner();
    await first.start();
    final second =
        daemon.scanner()..errors.listen((_) => daemon.failures.clear());
    daemon.failures['startCamera'] = noCamera;
    await thrownBy<ScannerException>(second.start());
    expect(first.state.status, ScannerStatus.running);
  });

  test('any interleaving of three controllers ends as last asked', () async {
    for (var seed = 0; seed < 300; seed++) {
      final random = Random(seed);
      final daemon = FakeDaemon();
      final scanners = [
        for (var n = 0; n < 3; n++)
          daemon.scanner(camera: CameraOptions(width: n)),
      ];
      final maxima = <int?>[null, null, null];
      final started = <int>[];
      final pending = <Future<void>>[];
      for (var step = 1; step <= 12; step++) {
        final n = random.nextInt(3);
        switch (random.nextInt(4)) {
          case 0:
            started.remove(n);
            pending.add(scanners[n].stop());
          case 1:
            maxima[n] = step;
            pending.add(scanners[n].configure(ScanOptions(maxBarcodes: step)));
          case final choice:
            started
              ..remove(n)
              ..add(n);
            pending.add(
              scanners[n].start(
                camera: choice == 2 ? CameraOptions(width: n) : null,
              ),
            );
        }
        await pump(random.nextInt(4));
      }
      await Future.wait(pending);
      expect(
        daemon.camera?['width'],
        started.lastOrNull,
        reason: 'with seed $seed',
      );
      if (started.isNotEmpty) {
        expect(
          daemon.scanOptions['maxBarcodes'],
          maxima[started.last],
          reason: 'with seed $seed',
        );
      }
      for (final (n, scanner) in scanners.indexed) {
        final waiting =
            started.contains(n)
                ? ScannerStatus.suspended
                : ScannerStatus.stopped;
        expect(
          scanner.state.status,
          n == started.lastOrNull ? ScannerStatus.running : waiting,
          reason: 'with seed $seed',
        );
      }
    }
  });
}
