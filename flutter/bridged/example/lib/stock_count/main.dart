import 'package:flutter/material.dart';

import 'count_page.dart';

void main() => runApp(const StockCountApp());

/// Counts a shelf's items by product, as the camera sweeps along it.
class StockCountApp extends StatelessWidget {
  const StockCountApp({super.key});

  @override
  Widget build(BuildContext context) => MaterialApp(
    title: 'Stock count',
    debugShowCheckedModeBanner: false,
    theme: ThemeData(colorSchemeSeed: Colors.green),
    home: const CountPage(),
  );
}
