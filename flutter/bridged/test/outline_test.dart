import 'package:bridged/bridged.dart';
import 'package:bridged/src/core/outlines.dart';
import 'package:bridged/src/core/scanner.dart';
import 'package:bridged/testing.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

void main() {
  final endings = <String, void Function(FakeDaemon, Scanner)>{
    'an empty list': (daemon, _) => daemon.detect([]),
    'a resize':
        (daemon, _) =>
            daemon.announce({'state': 'resized', 'width': 8, 'height': 6}),
    'a lost camera':
        (daemon, _) =>
            daemon.announce({'state': 'lost', 'message': 'Unplugged'}),
    'a stop': (_, scanner) => scanner.stop(),
  };
  for (final MapEntry(key: name, value: end) in endings.entries) {
    test('$name clears the outlines, and time alone does not', () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      var changes = 0;
      final outlines = Outlines(
        scanner,
        onChange: () => changes++,
        linger: Duration.zero,
      );
      await scanner.start();
      daemon.detect(['a']);
      await pump();
      expect(outlines.outlines.length, 1);
      changes = 0;
      end(daemon, scanner);
      await pump();
      expect([outlines.outlines.length, changes], [0, 1]);
    });
  }

  testWidgets('an item that is reported once is outlined wherever it is read', (
    tester,
  ) async {
    final camera = FakeCamera(width: 100, height: 100)..install();
    addTearDown(FakeCamera.uninstall);
    final scanner = ScannerController(
      scan: const ScanOptions(report: ReportMode.once),
    );
    final outlines = Outlines(scanner, onChange: () {});
    await scanner.start();
    Future<List<int>> leftsAfter(void Function() change) async {
      change();
      await tester.pump();
      await tester.pump(const Duration(seconds: 5));
      return [for (final outline in outlines.outlines) outline.corners.first.x];
    }

    expect(await leftsAfter(() => camera.show([Barcode('a')])), [40]);
    expect(await leftsAfter(() => camera.show([Barcode('a')], x: 0.8)), [70]);
    expect(await leftsAfter(() => scanner.setScanning(false)), isEmpty);
    expect(await leftsAfter(() => scanner.setScanning(true)), [70]);
    expect(await leftsAfter(camera.cover), isEmpty);
    outlines.dispose();
  });
}
