// The recipes of docs/flutter.md. The kiosk does not use them; test/recipes_test.dart runs them.
import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

ScannerController ticketGate(Future<void> Function(String) showVerdict) {
  final scanner = ScannerController(
    scan: const ScanOptions(report: ReportMode.once, maxBarcodes: 1),
  );
  scanner.barcodes.listen((found) async {
    if (found.isEmpty) return;
    scanner.setScanning(false);
    await showVerdict(found.single.text); // a page or a dialog
    scanner.setScanning(true);
  });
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
      formats: {BarcodeFormat.ean13, BarcodeFormat.upcA},
      report: ReportMode.once,
      forgetAfter: Duration(milliseconds: 400),
    ),
  );
  scanner.barcodes.expand((found) => found).listen((product) {
    basket.update(product.text, (count) => count + 1, ifAbsent: () => 1);
    scanner.playFeedback();
  });
  return scanner;
}

ScannerController sidewaysCamera() =>
    ScannerController(camera: const CameraOptions(rotation: 90));
