import 'package:bridged/bridged.dart';
import 'package:flutter/foundation.dart';

/// The count of each product, in the order in which they were first seen.
class Stock extends ChangeNotifier {
  /// Stands in for a shop's database.
  static const Map<String, String> _names = {
    '04006381333931': 'Whole milk',
    '05012345678900': 'Green tea',
    '09506000134352': 'Risotto rice',
  };

  final Map<String, int> _counts = {};

  Iterable<String> get products => _counts.keys;
  int get total => _counts.values.fold(0, (sum, count) => sum + count);

  /// The item number, which is the same in a product's EAN and its GS1 codes.
  /// Null for any other code, such as an advert's.
  static String? productOf(Barcode barcode) => switch (barcode.content) {
    Gs1Content(:final gtin?) => gtin,
    _ => barcode.gtin,
  };

  static String nameOf(String product) => _names[product] ?? 'Unknown product';

  int countOf(String product) => _counts[product] ?? 0;

  void setCount(String product, int count) {
    _counts[product] = count;
    notifyListeners();
  }
}
