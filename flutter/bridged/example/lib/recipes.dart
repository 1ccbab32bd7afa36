// The recipes of docs/flutter-recipes.md. The kiosk does not use them; test/recipes_test.dart runs them.
import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

ScannerController ticketGate(Future<void> Function(String) showVerdict) {
  final scanner = ScannerController(
    scan: const ScanOptions(report: ReportMode.once),
  );
  Future<void> admit() async {
    await for (final ticket in scanner.scans) {
      await showVerdict(ticket.text); // a page or a dialog
    }
  }

  admit();
  return scanner;
}

Widget gateView(ScannerController scanner) => ScannerView(
  controller: scanner,
  fit: BoxFit.cover,
  aimingBox: const AimingBox.centered(),
  keepRunning: true,
  showHints: true,
);

ScannerController till(Map<String, int> basket) {
  final scanner = ScannerController(
    scan: const ScanOptions(
      formats: {
        BarcodeFormat.ean13,
        BarcodeFormat.ean8,
        BarcodeFormat.upcA,
        BarcodeFormat.upcE,
        BarcodeFormat.gs1DataBar,
        BarcodeFormat.gs1DataBarExpanded,
        BarcodeFormat.code128,
        BarcodeFormat.itf,
      },
      report: ReportMode.once,
    ),
  );
  scanner.scans.listen((product) {
    final key = [product.text, product.addOn].nonNulls.join('+');
    basket.update(key, (count) => count + 1, ifAbsent: () => 1);
    scanner.playFeedback();
  });
  return scanner;
}

ScannerController sidewaysCamera() =>
    ScannerController(camera: const CameraOptions(rotation: 90));
