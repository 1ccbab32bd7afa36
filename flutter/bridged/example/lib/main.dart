import 'package:flutter/material.dart';

import 'entrance_page.dart';

void main() => runApp(const KioskApp());

/// A kiosk that admits each ticket once.
class KioskApp extends StatelessWidget {
  const KioskApp({super.key});

  @override
  Widget build(BuildContext context) => MaterialApp(
    title: 'bridged',
    debugShowCheckedModeBanner: false,
    theme: ThemeData(colorSchemeSeed: Colors.teal, brightness: Brightness.dark),
    home: const EntrancePage(),
  );
}
