// Widget tests as an app would write them without FakeCamera: on a mock of the method channel.
import 'dart:async';

import 'package:bridged/bridged.dart';
import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';

void _mock(WidgetTester tester, Future<Object?> Function(MethodCall) handler) {
  const channel = MethodChannel('barcode_scan');
  final messenger = tester.binding.defaultBinaryMessenger;
  messenger.setMockMethodCallHandler(channel, handler);
  addTearDown(() => messenger.setMockMethodCallHandler(channel, null));
}

void main() {
  for (final round in [1, 2]) {
    testWidgets('a test may end with a call unanswered, round $round', (
      tester,
    ) async {
      final calls = <String>[];
      _mock(tester, (call) {
        calls.add(call.method);
        return Completer<Object?>().future;
      });
      await tester.showPage(ScannerView(controller: ScannerController()));
      expect(calls, isNotEmpty);
    });

    testWidgets('the next test still gets its camera, round $round', (
      tester,
    ) async {
      _mock(tester, (call) async => call.method == 'stopCamera' ? null : 100);
      await tester.showPage(ScannerView(controller: ScannerController()));
      expect(find.byType(Texture), findsOneWidget);
    });
  }

  testWidgets('the notice of a missing camera has the cure', (tester) async {
    _mock(
      tester,
      (_) =>
          throw PlatformException(
            code: 'no_camera',
            message: 'No camera available',
            details: 'Plug one in.',
          ),
    );
    await tester.showPage(ScannerView(controller: ScannerController()));
    expect(
      find.textContaining('No camera available. Plug one in.'),
      findsOneWidget,
    );
  });

  testWidgets('a start that waiting cannot cure is not tried again', (
    tester,
  ) async {
    var starts = 0;
    _mock(tester, (call) {
      if (call.method == 'startCamera') starts++;
      throw PlatformException(code: 'bad_arguments');
    });
    await tester.showPage(ScannerView(controller: ScannerController()));
    await tester.pump(const Duration(minutes: 1));
    expect(starts, 1);
  });
}
