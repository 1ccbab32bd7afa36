import 'dart:async';

import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:bridged_example/recipes.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

void main() {
  late FakeCamera camera;
  setUp(() => camera = FakeCamera()..install());
  tearDown(FakeCamera.uninstall);

  testWidgets('the gate takes one ticket at a time, and each once', (
    tester,
  ) async {
    final shown = <String>[];
    var verdict = Completer<void>();
    final scanner = ticketGate((ticket) {
      shown.add(ticket);
      return (verdict = Completer()).future;
    });
    await tester.pumpWidget(MaterialApp(home: gateView(scanner)));
    camera.show([Barcode('a'), Barcode('b')]);
    await tester.pump();
    camera.show([Barcode('b'), Barcode('c')]);
    await tester.pump();
    camera.clear();
    for (final due in ['a', 'ab', 'abc']) {
      expect(shown.join(), due);
      verdict.complete();
      await tester.pump();
    }
    expect(shown, ['a', 'b', 'c']);
  });

  testWidgets(
    'the till counts a product that comes again, or beside its twin',
    (tester) async {
      final basket = <String, int>{};
      final milk = Barcode('4006381333931', format: BarcodeFormat.ean13);
      await till(basket).start();
      final views = [
        [milk],
        [milk, Barcode('an advert')],
        <Barcode>[],
        [milk],
        [milk, milk],
      ];
      final counts = <int?>[];
      for (final view in views) {
        camera.show(view);
        await tester.pump();
        counts.add(basket[milk.text]);
      }
      expect(counts, [1, 1, 1, 2, 3]);
      expect([basket.length, camera.beeps], [1, 3]);
    },
  );

  testWidgets('a sideways camera fills an upright view', (tester) async {
    await tester.pumpWidget(
      MaterialApp(home: ScannerView(controller: sidewaysCamera())),
    );
    await tester.pump();
    expect(tester.getSize(find.byType(Texture)), const Size(337.5, 600));
  });
}
