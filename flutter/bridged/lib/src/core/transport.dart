/// The platform channels, as the plain-Dart layer sees them.
///
/// A call that fails throws a `ScannerException`.
abstract interface class Transport {
  /// Calls a method of `barcode_scan`.
  Future<Object?> invoke(String method, [Object? arguments]);

  /// Sets the one receiver of the events of `barcode_scan`.
  void listen(void Function(String event, Object? argument) onEvent);

  /// Calls a method of `bridged/plugin`.
  Future<Object?> invokePlugin(String method, [Object? arguments]);
}
