part of 'content.dart';

/// An application identifier, its value, and the date that the value begins with.
typedef Gs1Element = ({String ai, String value, DateTime? date});

/// A [quantity] such as `netWeight`, in a [unit] such as `kg`. A logistic one measures the shipping unit.
typedef Gs1Measure =
    ({String ai, String quantity, double value, String unit, bool isLogistic});

/// GS1 element strings, or a GS1 Digital Link.
final class Gs1Content extends BarcodeContent {
  Gs1Content._(WireMap map)
    : elements = map.list('elements', _element),
      unknownElements = map.strings('unknownElements'),
      url = map.get('url'),
      gtin = map.get('gtin'),
      batch = map.get('batch'),
      serial = map.get('serial'),
      productionDate = map.date('productionDate'),
      bestBefore = map.date('bestBefore'),
      expiry = map.date('expiry'),
      measures = map.list('measures', _measure);

  static Gs1Element _element(WireMap map) => (
    ai: map.get('ai'),
    value: map.get('value'),
    date: map.date('date'),
  );

  static Gs1Measure _measure(WireMap map) => (
    ai: map.get('ai'),
    quantity: map.get('quantity'),
    value: map.get('value'),
    unit: map.get('unit'),
    isLogistic: map.get('logistic'),
  );

  final List<Gs1Element> elements;

  /// The elements whose AI the daemon does not know, each with its AI and value together.
  final List<String> unknownElements;

  /// Only for a Digital Link.
  final String? url;
  final String? gtin, batch, serial;
  final DateTime? productionDate, bestBefore, expiry;
  final List<Gs1Measure> measures;
}
