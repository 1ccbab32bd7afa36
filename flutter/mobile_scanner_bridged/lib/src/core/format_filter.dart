import 'package:bridged/core.dart';

// Raw values of mobile_scanner's BarcodeFormat, which throws on any number that it does not list.
const int _unknown = -1, _all = 0;
const int _itf2of5 = 126, _itf2of5WithChecksum = 127, _itf14 = 128;
const Map<int, BarcodeFormat> _formats = {
  1: BarcodeFormat.code128,
  2: BarcodeFormat.code39,
  4: BarcodeFormat.code93,
  8: BarcodeFormat.codabar,
  16: BarcodeFormat.dataMatrix,
  32: BarcodeFormat.ean13,
  64: BarcodeFormat.ean8,
  _itf2of5: BarcodeFormat.itf,
  _itf2of5WithChecksum: BarcodeFormat.itf,
  _itf14: BarcodeFormat.itf,
  256: BarcodeFormat.qrCode,
  512: BarcodeFormat.upcA,
  1024: BarcodeFormat.upcE,
  2048: BarcodeFormat.pdf417,
  4096: BarcodeFormat.aztec,
  8192: BarcodeFormat.maxiCode,
  16384: BarcodeFormat.microQr,
  32768: BarcodeFormat.gs1DataBar,
  65536: BarcodeFormat.gs1DataBarExpanded,
  131072: BarcodeFormat.gs1DataBarLimited,
};

/// The formats that an app asked for, by mobile_scanner's numbers.
final class FormatFilter {
  /// Throws if bridged reads none of them.
  FormatFilter(Iterable<int> numbers)
    : _numbers = {...numbers}..remove(_unknown) {
    if (formats case Set(isEmpty: true)) {
      throw const ScannerException(
        ScannerErrorCode.unsupported,
        'None of these formats can be read on Linux. Ask for another.',
      );
    }
  }

  final Set<int> _numbers;

  /// Null for all.
  Set<BarcodeFormat>? get formats =>
      _isAll
          ? null
          : _numbers.map((number) => _formats[number]).nonNulls.toSet();

  bool get _isAll => _numbers.isEmpty || _numbers.contains(_all);

  /// The number to report [barcode] under, or null if it is not wanted. One that
  /// mobile_scanner has no name for, such as rMQR, is its `unknown`.
  int? numberOf(Barcode barcode) {
    if (barcode.format == BarcodeFormat.itf) return _itfNumber(barcode.text);
    return _formats.keys.firstWhere(
      (number) => _formats[number] == barcode.format,
      orElse: () => _unknown,
    );
  }

  /// Three formats share one symbology, and an app expects the one that it named.
  int? _itfNumber(String digits) {
    if (_isAll || _numbers.contains(_itf14)) return _itf14;
    if (_numbers.contains(_itf2of5WithChecksum) && _hasCheckDigit(digits)) {
      return _itf2of5WithChecksum;
    }
    return _numbers.contains(_itf2of5) ? _itf2of5 : null;
  }

  static bool _hasCheckDigit(String digits) {
    var sum = 0;
    for (final (place, unit) in digits.codeUnits.reversed.indexed) {
      sum += (unit - 0x30) * (place.isOdd ? 3 : 1);
    }
    return sum % 10 == 0;
  }
}
