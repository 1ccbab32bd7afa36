import 'dart:math';

import 'package:bridged/bridged.dart';
import 'package:bridged/src/core/transport.dart';
import 'package:bridged/src/widgets/app_cameras.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/material.dart';
import 'package:flutter/services.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'keyboard.dart';
import 'screen.dart';

const MethodChannel _channel = MethodChannel('bridged/keys');

/// A listener, with the plugin's part played as protocol.md describes it.
final class _Till {
  _Till(this.tester) {
    tester.binding.defaultBinaryMessenger.setMockMethodCallHandler(
      _channel,
      _answer,
    );
    addTearDown(
      () => tester.binding.defaultBinaryMessenger.setMockMethodCallHandler(
        _channel,
        null,
      ),
    );
    appCameras.reconnect((_) => _Parser());
    addTearDown(FakeCamera.uninstall);
  }

  final WidgetTester tester;
  final Keyboard keyboard = Keyboard();
  final List<Object?> _held = [], passed = [];
  final List<String> scans = [];
  final List<ScannerException> errors = [];

  /// Keys that the display server has, and the app has not yet read.
  final List<Object?> unread = [];
  Object? layout;

  Future<void> open([
    HandScannerOptions options = const HandScannerOptions(),
  ]) => tester.showPage(
    HandScannerListener(
      options: options,
      onScan: (code) => scans.add(code.text),
      onError: errors.add,
      child: const SizedBox(),
    ),
  );

  /// Gives the events.
  Future<List<Object?>> type(String text, {required int gapMs}) async {
    final strokes = <Object?>[];
    for (final chord in chordsOf(text)) {
      final events = keyboard.press(chord)..forEach(send);
      strokes.addAll(events);
      await wait(gapMs);
    }
    return strokes;
  }

  Future<void> wait(int milliseconds) {
    keyboard.timeMs += milliseconds;
    return tester.pump(Duration(milliseconds: milliseconds));
  }

  void send(Object? stroke) {
    _held.add(stroke);
    tester.binding.defaultBinaryMessenger.handlePlatformMessage(
      _channel.name,
      _channel.codec.encodeMethodCall(MethodCall('onKey', stroke)),
      null,
    );
  }

  Future<Object?> _answer(MethodCall call) async {
    switch (call.method) {
      case 'holdKeys':
        layout = call.arguments;
      case 'passKey':
        passed.add(_held.removeAt(0));
      case 'dropKey':
        _held.removeAt(0);
      case 'catchUp':
        unread
          ..forEach(send)
          ..clear();
    }
    return null;
  }
}

final class _Parser extends Fake implements Transport {
  @override
  Future<Object?> invoke(String method, [Object? arguments]) async =>
      wireBarcode((arguments as Map<String, Object?>)['text'] as String);
}

void main() {
  testWidgets(
    "scans are taken out of a person's typing, which all passes in its order",
    (tester) async {
      final till = _Till(tester);
      await till.open();
      final random = Random(1);
      final typed = <Object?>[], scanned = <String>[];
      for (var round = 0; round < 50; round++) {
        // A fast typist, who rolls over up to three keys at once.
        for (final keys in ['The', ' ', 'e', 'nd', '\r', '12\t']) {
          typed.addAll(await till.type(keys, gapMs: 10 + random.nextInt(40)));
          await till.wait(130 + random.nextInt(100));
        }
        await till.wait(1000);
        scanned.add('Ab${random.nextInt(1 << 30) + 10}');
        await till.type(
          '${scanned.last}${['\r', '\t', '\r\n'][round % 3]}',
          gapMs: random.nextInt(31),
        );
        await till.wait(70);
      }
      expect(till.scans, scanned);
      expect(till.passed, typed);
      expect(till.errors, isEmpty);
    },
  );

  testWidgets('a key that is held down is no scan', (tester) async {
    final till = _Till(tester);
    await till.open(const HandScannerOptions(hasSuffix: false));
    for (var repeat = 0; repeat < 20; repeat++) {
      till.send(till.keyboard.stroke(spaceKey, down: true));
      await till.wait(20);
    }
    expect(till.passed, hasLength(20));
    expect(till.scans, isEmpty);
  });

  testWidgets('a scan outlives a hiccup, its own lines and a busy app', (
    tester,
  ) async {
    final till = _Till(tester);
    await till.open();
    await till.type('12345678', gapMs: 5);
    await till.wait(150);
    await till.type('9\rab', gapMs: 5);
    till.unread.addAll(chordsOf('cd\r').expand(till.keyboard.press));
    await till.wait(1000);
    expect(till.scans, ['123456789\nabcd']);
    expect(till.passed, isEmpty);
  });

  testWidgets('wherever a scan breaks off, no part of it is a code', (
    tester,
  ) async {
    const scan = '4006381333931\r';
    final till = _Till(tester);
    await till.open();
    for (var cut = 1; cut < scan.length; cut++) {
      till.errors.clear();
      for (final part in [scan.substring(0, cut), scan.substring(cut)]) {
        await till.type(part, gapMs: 5);
        await till.wait(600);
      }
      expect(till.errors.first.code, ScannerErrorCode.badKeys);
      await till.wait(1000);
    }
    await till.type(scan, gapMs: 5);
    await till.wait(70);
    expect(till.scans, [scan.trim()]);
  });

  testWidgets('a scan that stalls after its first Shift is no code', (
    tester,
  ) async {
    final till = _Till(tester);
    await till.open();
    final [shift, ...rest] =
        chordsOf('Abcd\r').expand(till.keyboard.press).toList();
    till.send(shift);
    await till.wait(100);
    rest.forEach(till.send);
    await till.wait(100);
    expect([till.scans, till.errors], [isEmpty, hasLength(1)]);
  });

  testWidgets('a scan may follow a quantity that a finger has keyed', (
    tester,
  ) async {
    final till = _Till(tester);
    await till.open();
    for (final isDown in [true, false]) {
      till.send(
        till.keyboard.stroke(chordsOf('3').single.single, down: isDown),
      );
      await till.wait(50);
    }
    await till.type('4006381333931\r', gapMs: 5);
    await till.wait(70);
    expect([till.scans.single, till.passed.length], ['4006381333931', 2]);
  });

  testWidgets('without a suffix, silence ends a scan', (tester) async {
    final till = _Till(tester);
    await till.open(const HandScannerOptions(hasSuffix: false));
    await till.type('96385074', gapMs: 5);
    await till.wait(70);
    final typed = await till.type('asdf', gapMs: 20);
    await till.wait(70);
    expect(till.scans, ['96385074']);
    expect(till.passed, typed);
  });

  testWidgets(
    'a covered listener lets go of the keyboard, and of the keys that it holds',
    (tester) async {
      final till = _Till(tester);
      await till.open(
        const HandScannerOptions(layout: 'de', keyInterval: Duration(hours: 1)),
      );
      expect(till.layout, 'de');
      final typed = await till.type('a', gapMs: 0);
      expect(till.passed, isEmpty);
      await tester.cover();
      FakeHandScanner.scan(Barcode('unheard'));
      expect([till.layout, till.passed, till.scans], [null, typed, isEmpty]);
      await tester.uncover();
      expect(till.layout, 'de');
    },
  );
}
