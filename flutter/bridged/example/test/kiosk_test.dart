import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:bridged_example/main.dart';
import 'package:bridged_example/verdict_page.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

void main() {
  testWidgets('a ticket is welcomed', (tester) async {
    final camera = FakeCamera()..install();
    addTearDown(FakeCamera.uninstall);
    await tester.pumpWidget(const KioskApp());
    camera.show([Barcode('TICKET 42')]);
    await tester.pumpAndSettle();
    expect(find.text('Welcome'), findsOneWidget);
  });

  for (final screen in const [Size(960, 540), Size(540, 960)]) {
    testWidgets('a ticket counts again only once it has left, at $screen', (
      tester,
    ) async {
      final camera = FakeCamera()..install();
      addTearDown(FakeCamera.uninstall);
      tester.view.physicalSize = screen * tester.view.devicePixelRatio;
      addTearDown(tester.view.reset);
      await tester.pumpWidget(const KioskApp());
      camera.show([Barcode('TICKET 42')]);
      await tester.pumpAndSettle();
      expect(find.byType(Image), findsOneWidget);

      await tester.pump(VerdictPage.shownFor);
      await tester.pumpAndSettle();
      expect(find.byType(VerdictPage), findsNothing);
      expect(find.text('1 admitted'), findsOneWidget);

      camera.clear();
      await tester.pump();
      camera.show([Barcode('TICKET 42')]);
      await tester.pumpAndSettle();
      expect(find.text('Already used'), findsOneWidget);
      expect(camera.beeps, 2);
    });
  }
}
