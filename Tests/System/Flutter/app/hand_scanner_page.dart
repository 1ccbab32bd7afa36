import 'dart:io';

import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

import 'orders.dart';

/// A text field with the focus, under a listener. It reports what each of them gets.
class HandScannerPage extends StatefulWidget {
  const HandScannerPage({super.key});

  @override
  State<HandScannerPage> createState() => _HandScannerPageState();
}

class _HandScannerPageState extends State<HandScannerPage> {
  /// Between an order to stall and the stall, so that a scan has begun.
  static const Duration _stallDelay = Duration(milliseconds: 200);

  HandScannerOptions? _options;

  @override
  void initState() {
    super.initState();
    takeOrders((order) async {
      switch (order['method']) {
        case 'listen':
          setState(() => _options = HandScannerOptions(layout: order['argument'] as String?));
        case 'disable':
          setState(() => _options = null);
        case 'stall':
          await Future<void>.delayed(_stallDelay);
          sleep(Duration(milliseconds: order['argument'] as int));
      }
      await WidgetsBinding.instance.endOfFrame;
      return null;
    });
  }

  static void _reportScan(Barcode barcode) {
    final content = barcode.content;
    final gs1 = content is Gs1Content ? content : null;
    report({
      'scan': {
        'text': barcode.text,
        'format': barcode.format.name,
        'gtin': barcode.gtin ?? gs1?.gtin,
        'batch': gs1?.batch,
      },
    });
  }

  @override
  Widget build(BuildContext context) => HandScannerListener(
    enabled: _options != null,
    options: _options ?? const HandScannerOptions(),
    onScan: _reportScan,
    onError: (error) => report({'refused': error.message}),
    child: Scaffold(
      body: TextField(
        autofocus: true,
        onChanged: (text) => report({'field': text}),
        onSubmitted: (text) => report({'submitted': text}),
      ),
    ),
  );
}
