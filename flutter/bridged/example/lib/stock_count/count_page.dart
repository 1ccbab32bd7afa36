import 'package:bridged/bridged.dart';
import 'package:flutter/material.dart';

import 'count_list.dart';
import 'stock.dart';

/// The camera with a tick on each item, and the counts beside it or, in portrait, below it.
class CountPage extends StatefulWidget {
  const CountPage({super.key});

  @override
  State<CountPage> createState() => _CountPageState();
}

class _CountPageState extends State<CountPage> {
  final ScannerController _scanner = ScannerController(
    scan: const ScanOptions(report: ReportMode.once),
  );
  final Stock _stock = Stock();

  @override
  void initState() {
    super.initState();
    _scanner.scans.listen(_count);
  }

  @override
  void dispose() {
    _scanner.dispose();
    _stock.dispose();
    super.dispose();
  }

  void _count(Barcode barcode) {
    final product = Stock.productOf(barcode);
    if (product == null || !mounted) return;
    _stock.setCount(product, _stock.countOf(product) + 1);
    _scanner.playFeedback();
  }

  void _showError(ScannerException error) => ScaffoldMessenger.of(
    context,
  ).showSnackBar(SnackBar(content: Text(error.message)));

  @override
  Widget build(BuildContext context) {
    final isPortrait =
        MediaQuery.orientationOf(context) == Orientation.portrait;
    final camera = ScannerView(
      controller: _scanner,
      showHints: true,
      outlineStyle: (_) => null,
      itemBuilder:
          (_, item, _) =>
              Stock.productOf(item.barcode) == null ? null : const Tick(),
    );
    return HandScannerListener(
      onScan: _count,
      onError: _showError,
      child: Scaffold(
        body: Flex(
          direction: isPortrait ? Axis.vertical : Axis.horizontal,
          crossAxisAlignment: CrossAxisAlignment.stretch,
          children: [
            Expanded(
              flex: 3,
              child: ColoredBox(color: Colors.black, child: camera),
            ),
            Expanded(flex: 2, child: CountList(_stock)),
          ],
        ),
      ),
    );
  }
}

/// Marks an item that has been counted.
class Tick extends StatelessWidget {
  const Tick({super.key});

  @override
  Widget build(BuildContext context) => const CircleAvatar(
    child: Text('✓', semanticsLabel: 'Counted', style: TextStyle(fontSize: 24)),
  );
}
