import 'dart:convert';

import '../lib/src/core/options.dart';
import '../lib/src/core/scanner.dart';
import '../lib/src/core/scanner_exception.dart';
import '../lib/src/core/shared_camera.dart';
import '../lib/src/core/transport.dart';
import 'harness.dart';

const ScannerException noCamera = ScannerException(
  ScannerErrorCode.noCamera,
  'No camera available',
);

Map<Object?, Object?> wireBarcode(String text) => {
  'format': 'QR_CODE',
  'text': text,
  'barcodeBytes': utf8.encode(text),
  'angle': 90,
  for (var n = 1; n <= 4; n++) ...{'x$n': n, 'y$n': 10 * n},
};

/// Keeps one connection's state as protocol.md describes it, and replies a turn later.
final class FakeDaemon implements Transport {
  late final SharedCamera _shared = SharedCamera(this);
  final List<String> calls = [];
  final Map<String, Object?> arguments = {};
  final Map<String, Object?> results = {};
  final Map<String, ScannerException> failures = {};

  /// Run once, just before the named method replies.
  final Map<String, void Function()> beforeReply = {};

  /// The options that the camera was opened with; null while it is closed.
  Map<Object?, Object?>? camera;
  final Map<Object?, Object?> scanOptions = {};
  int textureId = 0;
  int sounds = 0;
  void Function(String, Object?)? _onEvent;

  Scanner scanner({
    CameraOptions camera = const CameraOptions(),
    ScanOptions scan = const ScanOptions(),
  }) => Scanner(_shared, camera: camera, scan: scan);

  void detect(List<String> texts) =>
      _onEvent?.call('onBarcodeDetected', texts.map(wireBarcode).toList());
  void announce(Map<String, Object?> state) =>
      _onEvent?.call('onCameraState', state);

  @override
  void listen(void Function(String event, Object? argument) onEvent) =>
      _onEvent = onEvent;

  @override
  Future<void> playFeedback() async {
    if (failures['playFeedback'] case final failure?) throw failure;
    sounds++;
  }

  @override
  Future<Object?> invoke(String method, [Object? argument]) async {
    calls.add(method);
    arguments[method] = argument;
    await pump(1);
    if (failures[method] case final failure?) throw failure;
    final result = _perform(method, argument);
    beforeReply.remove(method)?.call();
    return result;
  }

  Object? _perform(String method, Object? argument) {
    switch (method) {
      case 'startCamera':
        if (camera == null) textureId++;
        scanOptions.addAll(argument as Map<Object?, Object?>);
        camera ??= argument;
        return textureId;
      case 'configure':
        scanOptions.addAll(argument as Map<Object?, Object?>);
      case 'stopCamera':
        camera = null;
      case 'getPreviewWidth':
        return camera?['width'] ?? 640;
      case 'getPreviewHeight':
        return camera?['height'] ?? 480;
    }
    return results[method];
  }
}
