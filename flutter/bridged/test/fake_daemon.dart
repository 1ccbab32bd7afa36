import 'dart:convert';

import 'package:bridged/src/core/camera/camera.dart';
import 'package:bridged/src/core/camera/camera_options.dart';
import 'package:bridged/src/core/camera/shared_camera.dart';
import 'package:bridged/src/core/options.dart';
import 'package:bridged/src/core/scanner.dart';
import 'package:bridged/src/core/scanner_exception.dart';
import 'package:bridged/src/core/transport.dart';

import 'waiting.dart';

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

Map<String, Object?> wireCamera(
  String id, {
  String facing = 'external',
  String? error,
}) => {
  'id': id,
  'path': '/dev/$id',
  'name': id,
  'facing': facing,
  'modes': <Object?>[],
  'error': error,
};

/// A bool or an int control, after its [value]; without one, a button.
Map<String, Object?> wireControl(String name, Object? value) => {
  'name': name,
  'label': name.toUpperCase(),
  'type': switch (value) {
    bool() => 'bool',
    int() => 'int',
    _ => 'button',
  },
  'value': value,
  if (value is int) ...{'min': 100, 'max': 500, 'step': 1},
  'readOnly': false,
  'inactive': false,
};

/// Keeps one connection's state as protocol.md describes it, and replies a turn later.
final class FakeDaemon implements Transport {
  late final SharedCamera _shared = SharedCamera(channel);
  late final List<FakeDaemon> _channels = [this];
  final List<String> calls = [];
  final Map<String, Object?> arguments = {};
  final Map<String, Object?> results = {};
  final Map<String, ScannerException> failures = {};

  /// Run once, just before the named method replies.
  final Map<String, void Function()> beforeReply = {};

  /// The options that the camera was opened with; null while it is closed.
  Map<Object?, Object?>? camera;
  final Map<Object?, Object?> scanOptions = {};

  /// The value of each control, as [wireControl] takes it.
  final Map<Object?, Object?> controls = {};
  int textureId = 0;
  int sounds = 0;
  void Function(String, Object?)? _onEvent;

  /// Each further channel is a connection of its own.
  FakeDaemon channel(int number) {
    while (_channels.length <= number) {
      _channels.add(FakeDaemon());
    }
    return _channels[number];
  }

  Scanner scanner({
    CameraOptions camera = const CameraOptions(),
    ScanOptions scan = const ScanOptions(),
  }) => Scanner(_shared, camera: camera, scan: scan);

  Camera plainCamera() => Camera(_shared);

  void detect(List<String> texts) => report(texts.map(wireBarcode).toList());
  void report(List<Object?> barcodes) =>
      _onEvent?.call('onBarcodeDetected', barcodes);
  void send(String event, Object? argument) => _onEvent?.call(event, argument);
  void announce(Map<String, Object?> state) =>
      _onEvent?.call('onCameraState', state);

  @override
  void listen(void Function(String event, Object? argument) onEvent) =>
      _onEvent = onEvent;

  @override
  Future<Object?> invokePlugin(String method, [Object? argument]) async {
    if (method == 'ignoreWindow') return null;
    if (method != 'playFeedback') return invoke(method, argument);
    if (failures[method] case final failure?) throw failure;
    sounds++;
    return null;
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
      case 'getControls' || 'setControls' when !results.containsKey(method):
        if (argument case {'controls': final Map<Object?, Object?> values}) {
          for (final MapEntry(:key, :value) in values.entries) {
            if (controls[key] != null) controls[key] = value;
          }
        }
        return [
          for (final MapEntry(:key, :value) in controls.entries)
            wireControl(key as String, value),
        ];
      case 'getPreviewWidth':
        return camera?['width'] ?? 640;
      case 'getPreviewHeight':
        return camera?['height'] ?? 480;
    }
    return results[method];
  }
}
