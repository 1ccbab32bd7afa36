import 'package:flutter/services.dart';

import '../core/scanner_exception.dart';
import '../core/transport.dart';

/// Carries calls over Flutter's method channels.
final class ChannelTransport implements Transport {
  /// The plugin serves channel 0 from the start, and others once it is asked to.
  ChannelTransport(int number)
    : _scan = _numbered('barcode_scan', number),
      _plugin = _numbered('bridged/plugin', number) {
    if (number == 0) return;
    // Later calls keep their place behind this one, and fail too if it does.
    _call(_numbered('bridged/plugin', 0), 'addChannel', number).ignore();
  }

  static MethodChannel _numbered(String name, int number) =>
      MethodChannel(number == 0 ? name : '$name/$number');

  final MethodChannel _scan, _plugin;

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
      final cause = error.message ?? error.code;
      throw ScannerException(
        ScannerErrorCode.fromWire(error.code),
        // The message of no_camera is fixed, so its cure comes in the details.
        error.details is String ? '$cause. ${error.details}' : cause,
      );
    } on MissingPluginException {
      throw ScannerException(
        ScannerErrorCode.unsupported,
        'Nothing answers $method. It needs Linux, and an app rebuilt since the '
        'bridged package was added.',
      );
    }
  }
}
