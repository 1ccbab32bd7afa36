import 'package:flutter/services.dart';

import '../core/barcode.dart';
import '../core/hand_scanner/hand_scanner_options.dart';
import '../core/hand_scanner/key_sorter.dart';
import '../core/hand_scanner/key_stroke.dart';
import '../core/hand_scanner/typed_text.dart';
import '../core/scanner_exception.dart';
import 'app_cameras.dart';

/// What all of an app's `HandScannerListener`s share.
final AppKeyboard appKeyboard = AppKeyboard();

/// Takes what a hand scanner types.
abstract interface class ScanReceiver {
  HandScannerOptions get options;
  void onScan(Barcode barcode);
  void onError(ScannerException error);
}

/// Has the plugin hold the keys while there is a receiver, and gives the scans to the newest.
final class AppKeyboard implements KeyGate {
  /// On other platforms, and in a widget test, nothing answers and no key is held.
  static const MethodChannel _channel = OptionalMethodChannel('bridged/keys');

  /// What scanners are set to when they are sold.
  static const String _factoryLayout = 'us';

  final List<ScanReceiver> _receivers = [];
  late final KeySorter _sorter = KeySorter(
    this,
    onBurst: _parse,
    onBrokenBurst: _reportBrokenBurst,
  );

  /// As the plugin has it. Null while it holds no keys.
  String? _layout;

  ScanReceiver? get receiver => _receivers.lastOrNull;

  /// Also for a receiver whose options have changed.
  void add(ScanReceiver receiver) {
    if (!_receivers.contains(receiver)) _receivers.add(receiver);
    _channel.setMethodCallHandler(
      (call) async => _sorter.add(KeyStroke.fromWire(call.arguments)),
    );
    _follow();
  }

  void remove(ScanReceiver receiver) {
    _receivers.remove(receiver);
    _follow();
  }

  @override
  Future<void> settleOldest({required bool passes}) =>
      _channel.invokeMethod(passes ? 'passKey' : 'dropKey');

  @override
  Future<void> catchUp() => _channel.invokeMethod('catchUp');

  Future<void> _follow() async {
    final options = _sorter.options = receiver?.options;
    if (options == null) _sorter.endRun();
    final layout = options == null ? null : options.layout ?? _factoryLayout;
    if (layout == _layout) return;
    _layout = layout;
    try {
      await _channel.invokeMethod<void>('holdKeys', layout);
    } on PlatformException {
      receiver?.onError(
        ScannerException(
          ScannerErrorCode.badArguments,
          'There is no keyboard layout "$layout". Give an XKB name such as us '
          'or de, and check that xkb-data is installed.',
        ),
      );
    }
  }

  /// The daemon answers in order, so scans keep theirs.
  Future<void> _parse(List<KeyStroke> strokes) async {
    final options = receiver?.options;
    if (options == null) return;
    final Object? barcode;
    try {
      barcode = await appCameras.transportOf(this).invoke('parseBarcode', {
        'text': typedText(strokes, options),
      });
    } on ScannerException catch (error) {
      return receiver?.onError(error);
    }
    receiver?.onScan(Barcode.fromWire(barcode as Map<Object?, Object?>));
  }

  void _reportBrokenBurst() => receiver?.onError(
    const ScannerException(
      ScannerErrorCode.badKeys,
      'The scan was interrupted. Scan again. If the hand scanner never sends '
      'Enter or Tab, give it that suffix, or set hasSuffix to false.',
    ),
  );
}
