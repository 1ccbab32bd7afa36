import 'dart:async';

import 'package:bridged/core.dart';
import 'package:bridged/src/core/viewers.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

const ScanOptions _once = ScanOptions(report: ReportMode.once);

List<String> _textsOf(Scanner scanner) =>
    record(scanner.barcodes.expand((found) => found).map((code) => code.text));

/// Takes one event with `await for`, and the next only when told to.
final class _SlowListener {
  _SlowListener(Stream<String> events) {
    unawaited(_run(events));
  }

  final List<String> taken = [];
  Completer<void> _turn = Completer();

  Future<void> _run(Stream<String> events) async {
    await for (final event in events) {
      taken.add(event);
      await _turn.future;
    }
  }

  Future<void> goOn([int turns = 1]) async {
    for (var turn = 0; turn < turns; turn++) {
      await pump();
      _turn.complete();
      _turn = Completer();
    }
    await pump();
  }
}

typedef _Step = void Function(FakeDaemon, Scanner, Viewer);

/// How scanning goes off, and how it comes on again.
final Map<String, (_Step, _Step)> _interruptions = {
  'setScanning': (
    (_, scanner, _) => scanner.setScanning(false),
    (_, scanner, _) => scanner.setScanning(true),
  ),
  'a pause': (
    (_, scanner, _) => scanner.pause(),
    (_, scanner, _) => scanner.start(),
  ),
  'a removed view': (
    (_, scanner, viewer) => scanner.removeViewer(viewer),
    (_, scanner, viewer) => scanner.addViewer(viewer),
  ),
  'a covered view that keeps running': (
    (_, scanner, viewer) {
      viewer.isInSight = false;
      scanner.refreshViewers();
    },
    (_, scanner, viewer) {
      viewer.isInSight = true;
      scanner.refreshViewers();
    },
  ),
  'a loan of the camera': (
    (daemon, _, _) => daemon.scanner().start(),
    (_, scanner, _) => scanner.start(),
  ),
};

void main() {
  for (final MapEntry(key: name, value: (goOff, comeOn))
      in _interruptions.entries) {
    test(
      'a report that crosses $name is held until scanning is on again',
      () async {
        final daemon = FakeDaemon();
        final viewer = Viewer();
        final scanner = daemon.scanner(scan: _once)..addViewer(viewer);
        final lists = _textsOf(scanner);
        final scans = record(scanner.scans.map((code) => code.text));
        await pump();
        goOff(daemon, scanner, viewer);
        daemon.detect(['late']);
        await pump();
        expect([...lists, ...scans], isEmpty);
        comeOn(daemon, scanner, viewer);
        await pump();
        expect([...lists, ...scans], ['late', 'late']);
      },
    );
  }

  test(
    'a listener that turns scanning off gets no further list until it is on',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner(scan: _once);
      final texts = _textsOf(scanner);
      scanner.barcodes.listen((_) => scanner.setScanning(false));
      await scanner.start();
      for (final text in ['a', 'b', 'c']) {
        daemon.detect([text]);
      }
      for (final due in ['a', 'ab', 'abc']) {
        await pump();
        expect(texts.join(), due);
        scanner.setScanning(true);
      }
    },
  );

  test(
    'await for gets each ticket, from before it listens and from one frame',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner(scan: _once);
      await scanner.start();
      daemon.detect(['a']);
      await pump();
      final gate = _SlowListener(scanner.scans.map((code) => code.text));
      daemon
        ..detect(['b', 'c'])
        ..detect(['d']);
      await gate.goOn();
      expect(gate.taken, ['a', 'b']);
      scanner.setScanning(false);
      await gate.goOn();
      expect(gate.taken, ['a', 'b']);
      scanner.setScanning(true);
      await gate.goOn();
      expect(gate.taken, ['a', 'b', 'c', 'd']);
    },
  );

  test(
    'a listener that leaves passes the rest to the next, and a stop drops them',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner(scan: _once);
      await scanner.start();
      daemon.detect(['a', 'b', 'c']);
      expect((await scanner.scans.first).text, 'a');
      expect((await scanner.scans.first).text, 'b');
      await scanner.stop();
      await scanner.start();
      daemon.detect(['d']);
      expect((await scanner.scans.first).text, 'd');
    },
  );

  test(
    'only the last 1,000 scans wait for a listener, but any number for a busy one',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner(scan: _once);
      await scanner.start();
      daemon.detect([for (var n = 0; n < 1500; n++) '$n']);
      final texts = <String>[];
      final listener = scanner.scans.listen((code) => texts.add(code.text))
        ..pause();
      daemon.detect([for (var n = 1500; n < 3000; n++) '$n']);
      await pump();
      listener.resume();
      await pump();
      await listener.cancel();
      expect(texts, [for (var n = 500; n < 3000; n++) '$n']);
    },
  );

  test(
    'in continuous mode a slow listener goes on with the newest frame',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      final lists = _SlowListener(
        scanner.barcodes.map((found) => found.map((code) => code.text).join()),
      );
      final scans = _SlowListener(scanner.scans.map((code) => code.text));
      await scanner.start();
      for (final frame in ['ab', 'c', 'd', 'ef']) {
        daemon.detect(frame.split(''));
        await pump();
      }
      await lists.goOn(9);
      await scans.goOn(9);
      expect(lists.taken, ['ab', 'ef']);
      expect(scans.taken, ['a', 'b', 'e', 'f']);
    },
  );

  test('in continuous mode no code outlasts a time without scanning', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner();
    final gate = _SlowListener(scanner.scans.map((code) => code.text));
    await scanner.start();
    daemon.detect(['a']);
    await pump();
    daemon.detect(['stale']);
    scanner.setScanning(false);
    daemon.detect(['late']);
    scanner.setScanning(true);
    await gate.goOn(3);
    expect(gate.taken, ['a']);
  });

  test(
    'the memory that comes last goes back with the next start, but not after a stop',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner(scan: _once);
      Future<Object?> memoryAfter(Future<void> Function() end) async {
        await scanner.start();
        daemon.send('onItemMemory', 'early');
        daemon.beforeReply['stopCamera'] =
            () => daemon.send('onItemMemory', 'last');
        await Future.wait([end(), scanner.start()]);
        return (daemon.arguments['startCamera']
            as Map<Object?, Object?>)['memory'];
      }

      expect(await memoryAfter(scanner.pause), 'last');
      expect(await memoryAfter(scanner.stop), null);
    },
  );
}
