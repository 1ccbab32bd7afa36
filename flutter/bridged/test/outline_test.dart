import 'package:bridged/src/core/options.dart';
import 'package:bridged/src/core/outlines.dart';
import 'package:bridged/src/core/scanner.dart';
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
      expect(outlines.barcodes.length, 1);
      changes = 0;
      end(daemon, scanner);
      await pump();
      expect([outlines.barcodes.length, changes], [0, 1]);
    });
  }

  test('a code that is reported once is outlined only briefly', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner(
      scan: const ScanOptions(report: ReportMode.once),
    );
    await scanner.start();
    await pump();
    final counts = <int>[];
    late final Outlines outlines;
    outlines = Outlines(
      scanner,
      onChange: () => counts.add(outlines.barcodes.length),
      linger: Duration.zero,
    );
    daemon.detect(['a']);
    await pump();
    outlines.dispose();
    daemon.detect(['b']);
    await pump();
    expect(counts, [1, 0]);
  });
}
