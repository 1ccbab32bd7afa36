// The manual's recipes, as they stand in the example.
import 'package:bridged/bridged.dart';
import 'package:bridged_example/recipes.dart';
import 'package:flutter/material.dart';

import 'orders.dart';

/// Reports the basket after each product.
Widget tillApp() {
  final basket = <String, int>{};
  final scanner = till(basket);
  scanner.scans.listen((product) => report({'basket': basket, 'frame': product.frame}));
  return MaterialApp(home: ScannerView(controller: scanner));
}

/// Reports each verdict, and shows it in a dialog until the next order.
Widget gateApp() {
  final navigator = GlobalKey<NavigatorState>();
  takeOrders((_) async {
    navigator.currentState!.pop();
    return null;
  });
  final scanner = ticketGate((ticket) {
    report({'verdict': ticket});
    return showDialog<void>(context: navigator.currentContext!, builder: (_) => const SizedBox());
  });
  scanner.barcodes
      .expand((found) => found)
      .listen((code) => report({'read': code.text, 'frame': code.frame}));
  return MaterialApp(navigatorKey: navigator, home: gateView(scanner));
}
