part of 'scanner.dart';

/// The calls of a [Scanner] that need no running camera.
mixin _DaemonCalls {
  CameraOptions get cameraOptions;
  ScanOptions get scanOptions;
  Transport get _transport;

  /// Plays the sound of a successful scan, where the machine can.
  Future<void> playFeedback() async {
    try {
      await _transport.invokePlugin('playFeedback');
    } on ScannerException {
      // A scan is no less good for being silent.
    }
  }

  /// The codes in a PNG, JPEG, WebP, TIFF, GIF, BMP or PNM file, on all its pages.
  /// It needs no camera.
  ///
  /// Of [options], by default [scanOptions], the formats, window, lengths, maximum and charset apply.
  Future<List<Barcode>> analyzeImage(
    Uint8List bytes, {
    ScanOptions? options,
  }) async => Barcode.listFromWire(
    await _transport.invoke('analyzeImage', {
      'bytes': bytes,
      ...(options ?? scanOptions).filterToWire(),
    }),
  );

  /// The cameras, the default one first.
  Future<List<CameraInfo>> listCameras() async =>
      CameraInfo.listFromWire(await _transport.invoke('listCameras'));

  /// The controls of [device], by name. The camera need not be running.
  ///
  /// [device] defaults to that of [cameraOptions], else the running camera, else the first.
  Future<Map<String, CameraControl>> getControls({String? device}) =>
      _controls('getControls', device, {});

  /// Sets controls by name, and gives them all as they are afterwards.
  ///
  /// Null restores a default. If any value is refused, none is set. They are
  /// set again when the camera or the daemon comes back.
  Future<Map<String, CameraControl>> setControls(
    Map<String, Object?> values, {
    String? device,
  }) => _controls('setControls', device, {'controls': values});

  Future<DaemonStatus> getStatus() async =>
      DaemonStatus.fromWire(await _transport.invoke('getStatus'));

  Future<Map<String, CameraControl>> _controls(
    String method,
    String? device,
    Map<String, Object?> arguments,
  ) async => CameraControl.mapFromWire(
    await _transport.invoke(method, {
      ...arguments,
      if (device ?? cameraOptions.device case final device?) 'device': device,
    }),
  );
}
