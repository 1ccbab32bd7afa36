import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

/// The texts that [controller] reports from now on.
List<String> textsOf(ScannerController controller) {
  final texts = <String>[];
  controller.barcodes.listen(
    (found) => texts.addAll(found.map((code) => code.text)),
  );
  return texts;
}

extension Screen on WidgetTester {
  NavigatorState get _navigator => state(find.byType(Navigator));

  /// Shows [page] on the test's screen of 800 x 600, and lets its camera start.
  Future<void> showPage(Widget page) async {
    await pumpWidget(MaterialApp(home: page));
    await pumpAndSettle();
  }

  Future<void> cover() async {
    _navigator
        .push(MaterialPageRoute<void>(builder: (_) => const Text('Result')))
        .ignore();
    await pumpAndSettle();
  }

  Future<void> uncover() async {
    _navigator.pop();
    await pumpAndSettle();
  }
}
