import '../core/barcode.dart';
import '../widgets/app_keyboard.dart';

/// A hand scanner for widget tests, whose simulated keys never pass the plugin.
abstract final class FakeHandScanner {
  /// Gives [barcode] to the `HandScannerListener` that would get a real scan, if there is one.
  static void scan(Barcode barcode) => appKeyboard.receiver?.onScan(barcode);
}
