import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

void main() => runApp(
  MaterialApp(
    title: 'bridged',
    debugShowCheckedModeBanner: false,
    theme: ThemeData(colorSchemeSeed: Colors.teal, brightness: Brightness.dark),
    home: const ScannerPage(),
  ),
);

class ScannerPage extends StatefulWidget {
  const ScannerPage({super.key});

  @override
  State<ScannerPage> createState() => _ScannerPageState();
}

class _ScannerPageState extends State<ScannerPage> {
  final ScannerController _controller = ScannerController();

  @override
  void dispose() {
    _controller.dispose();
    super.dispose();
  }

  Future<void> _scanOne() async {
    final barcode = await scanBarcode(context);
    if (barcode == null || !mounted) return;
    ScaffoldMessenger.of(
      context,
    ).showSnackBar(SnackBar(content: Text('Scanned ${barcode.text}')));
  }

  @override
  Widget build(BuildContext context) => Scaffold(
    appBar: AppBar(
      title: const Text('bridged'),
      actions: [
        TextButton.icon(
          onPressed: _scanOne,
          icon: const Icon(Icons.qr_code_scanner),
          label: const Text('Scan one'),
        ),
      ],
    ),
    body: Row(
      children: [
        Expanded(child: ScannerView(controller: _controller)),
        SizedBox(width: 260, child: BarcodeList(_controller)),
      ],
    ),
  );
}

/// The text and format of each code in view.
class BarcodeList extends StatelessWidget {
  const BarcodeList(this.controller, {super.key});

  final ScannerController controller;

  @override
  Widget build(BuildContext context) => StreamBuilder<List<Barcode>>(
    stream: controller.barcodes,
    builder: (context, snapshot) {
      // In order of appearance, so that rows hold still.
      final barcodes = [...?snapshot.data]
        ..sort((a, b) => a.trackingId!.compareTo(b.trackingId!));
      return ListView(
        children: [
          for (final barcode in barcodes)
            ListTile(
              dense: true,
              title: Text(barcode.text),
              subtitle: Text(barcode.format.wireName),
            ),
        ],
      );
    },
  );
}
