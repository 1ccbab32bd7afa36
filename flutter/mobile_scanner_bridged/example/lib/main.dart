import 'package:flutter/material.dart';
import 'package:mobile_scanner/mobile_scanner.dart';

final ValueNotifier<String> _lastCode = ValueNotifier('Hold up a code');

void _show(BarcodeCapture capture) {
  if (capture.barcodes.firstOrNull?.displayValue case final text?) {
    _lastCode.value = text;
  }
}

void main() => runApp(
  MaterialApp(
    home: Scaffold(
      appBar: AppBar(
        title: ValueListenableBuilder(
          valueListenable: _lastCode,
          builder: (_, text, _) => Text(text),
        ),
      ),
      body: const MobileScanner(onDetect: _show),
    ),
  ),
);
