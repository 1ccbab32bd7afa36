import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:bridged_example/stock_count/count_page.dart';
import 'package:bridged_example/stock_count/main.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

Barcode _product(String ean) =>
    Barcode(ean, format: BarcodeFormat.ean13, gtin: '0$ean');

void main() {
  testWidgets(
    'items are ticked and counted by product, and a count can be corrected',
    (tester) async {
      final camera = FakeCamera()..install();
      addTearDown(FakeCamera.uninstall);
      final milk = _product('4006381333931');
      final tea = _product('5012345678900');
      await tester.pumpWidget(const StockCountApp());
      camera.show([milk, milk, tea, Barcode('an advert')]);
      await tester.pumpAndSettle();
      expect(find.byType(Tick), findsNWidgets(3));
      expect(find.widgetWithText(Card, '2'), findsOneWidget);

      await tester.tap(find.text('Whole milk'));
      await tester.pumpAndSettle();
      await tester.enterText(find.byType(TextField), '12');
      await tester.tap(find.text('Save'));
      await tester.pumpAndSettle();
      expect(find.text('13 counted'), findsOneWidget);

      FakeHandScanner.scan(milk);
      await tester.pump();
      expect(find.widgetWithText(Card, '13'), findsOneWidget);
    },
  );
}
