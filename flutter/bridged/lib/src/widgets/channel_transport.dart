import 'package:flutter/services.dart';

import '../core/scanner_exception.dart';
import '../core/transport.dart';

/// Carries calls over Flutter's method channels.
final class ChannelTransport implements Transport {
  static const MethodChannel _scan = MethodChannel('barcode_scan');
  static const MethodChannel _plugin = MethodChannel('bridged/plugin');

  @override
  Future<Object?> invoke(String method, [Object? arguments]) =>
      _call(_scan, method, arguments);

  @override
  void listen(void Function(String event, Object? argument) onEvent) =>
      _scan.setMethodCallHandler(
        (call) async => onEvent(call.method, call.arguments),
      );

  @override
  Future<Object?> invokePlugin(String method, [Object? arguments]) =>
      _call(_plugin, method, arguments);

  Future<Object?> _call(
    MethodChannel channel,
    String method,
    Object? arguments,
  ) async {
    try {
      return await channel.invokeMethod<Object?>(method, arguments);
    } on PlatformException catch (error) {
      throw ScannerException(
        ScannerErrorCode.fromWire(error.code),
        error.message ?? error.code,
      );
    } on MissingPluginException {
      throw ScannerException(
        ScannerErrorCode.unsupported,
        'Nothing answers $method. It needs Linux, an app rebuilt since the '
        'bridged package was added, and a daemon as new as the package.',
      );
    }
  }
}
