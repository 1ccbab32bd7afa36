import 'dart:async';
import 'dart:typed_data';

import 'barcode.dart';
import 'camera_claim.dart';
import 'camera_control.dart';
import 'camera_info.dart';
import 'camera_picture.dart';
import 'daemon_status.dart';
import 'options.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'shared_camera.dart';

/// All that a `ScannerController` does, free of Flutter.
///
/// Its methods may be called in any order, without waiting for each other.
/// Failures are [ScannerException]s.
class Scanner {
  Scanner(
    this._shared, {
    CameraOptions camera = const CameraOptions(),
    ScanOptions scan = const ScanOptions(),
  }) : _camera = camera,
       _scan = scan;

  final SharedCamera _shared;
  final StreamController<ScannerState> _states = StreamController.broadcast();
  final StreamController<List<Barcode>> _barcodes =
      StreamController.broadcast();
  CameraOptions _camera;
  ScanOptions _scan;
  ScannerState _state = const ScannerState(ScannerStatus.stopped);
  CameraClaim? _claim;
  Completer<Barcode?>? _oneShot;
  int _viewers = 0;
  bool _isDisposed = false;

  CameraOptions get cameraOptions => _camera;
  ScanOptions get scanOptions => _scan;
  ScannerState get state => _state;

  /// Each change of [state].
  Stream<ScannerState> get states => _states.stream;

  /// Each failure to start, and each loss of the camera.
  Stream<ScannerException> get errors => states
      .map((state) => state.error)
      .distinct()
      .expand((error) => [error].nonNulls);

  /// The codes of each scanned frame. With [ReportMode.continuous], an empty
  /// list says that none is in view.
  Stream<List<Barcode>> get barcodes => _barcodes.stream;

  /// Opens the camera, or with [camera] reopens it with those options.
  ///
  /// It also completes, without an error, if a [stop] overtakes it.
  Future<void> start({CameraOptions? camera}) async {
    _checkNotDisposed();
    _shared.previewHolders.remove(this);
    if (camera != null) {
      _camera = camera;
      if (_claim case final old?) unawaited(_shared.remove(old));
      _claim = null;
    }
    if (_claim == null) _setState(const ScannerState(ScannerStatus.starting));
    final claim =
        _claim ??= CameraClaim(
          camera: _camera,
          scan: () => _scan,
          onState: _setState,
          onBarcodes: _receive,
        );
    await _shared.add(claim);
    if (claim.failure case final failure?) throw failure;
  }

  /// Releases the camera. No barcode is reported from now on.
  Future<void> stop() {
    _takeOneShot()?.complete(null);
    return _release();
  }

  /// Like [stop], but the preview holds the last frame until a [start] or a [stop].
  Future<void> pause() {
    _takeOneShot()?.complete(null);
    return _release(held: _state.preview);
  }

  /// Replaces all scan options. If a running camera refuses them, the old ones stay.
  Future<void> configure(ScanOptions options) async {
    _checkNotDisposed();
    await _shared.configure(() => _claim, options, () => _scan = options);
  }

  /// Starts, waits for a code, stops, and plays a sound if [feedback] is set.
  ///
  /// Gives null if [stop] or [dispose] comes first.
  Future<Barcode?> scanOne({bool feedback = true}) async {
    _checkNotDisposed();
    final result = (_oneShot ??= Completer()).future;
    _startUnattended();
    final barcode = await result;
    if (barcode != null && feedback) unawaited(playFeedback());
    await _shared.settle();
    return barcode;
  }

  /// Plays the sound of a successful scan, where the machine can.
  Future<void> playFeedback() async {
    try {
      await _shared.transport.invokePlugin('playFeedback');
    } on ScannerException {
      // A scan is no less good for being silent.
    }
  }

  /// The codes in a PNG, JPEG, WebP or PNM file. It needs no camera.
  ///
  /// Of [options], by default [scanOptions], the formats, window, lengths and maximum apply.
  Future<List<Barcode>> analyzeImage(
    Uint8List bytes, {
    ScanOptions? options,
  }) async => Barcode.listFromWire(
    await _shared.transport.invoke('analyzeImage', {
      'bytes': bytes,
      ...(options ?? _scan).filterToWire(),
    }),
  );

  /// The cameras, the default one first.
  Future<List<CameraInfo>> listCameras() async => [
    for (final map
        in await _shared.transport.invoke('listCameras') as List<Object?>)
      CameraInfo.fromWire(map as Map<Object?, Object?>),
  ];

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
      DaemonStatus.fromWire(await _shared.transport.invoke('getStatus'));

  /// The newest frame, or null if there is none.
  ///
  /// With [CameraOptions.keepFrames], and if asked at once, it gives the frame
  /// that [of] was read in, or failing that the nearest one kept.
  Future<CameraPicture?> takePicture({Barcode? of}) async {
    final picture = await _shared.transport.invokePlugin(
      'getPicture',
      of?.frame,
    );
    return picture == null ? null : CameraPicture.fromWire(picture);
  }

  /// For a view that comes into sight: starts the camera.
  void addViewer() {
    _viewers++;
    if (!_isDisposed) _startUnattended();
  }

  /// For a view that goes out of sight: stops the camera if it was the last.
  void removeViewer() {
    if (--_viewers == 0) unawaited(_release());
  }

  /// Releases the camera and ends the streams.
  Future<void> dispose() {
    final stopped = stop();
    _isDisposed = true;
    unawaited(_states.close());
    unawaited(_barcodes.close());
    return stopped;
  }

  /// Starts for a caller that learns of a failure through [state].
  void _startUnattended() => unawaited(
    start().catchError(
      (Object _) {},
      test: (error) => error is ScannerException,
    ),
  );

  Future<Map<String, CameraControl>> _controls(
    String method,
    String? device,
    Map<String, Object?> arguments,
  ) async => CameraControl.mapFromWire(
    await _shared.transport.invoke(method, {
      ...arguments,
      if (device ?? _camera.device case final device?) 'device': device,
    }),
  );

  Future<void> _release({Preview? held}) {
    final claim = _claim;
    _claim = null;
    if (held == null) {
      _shared.previewHolders.remove(this);
      _setState(const ScannerState(ScannerStatus.stopped));
    } else {
      _shared.previewHolders.add(this);
      _setState(ScannerState(ScannerStatus.paused, preview: held));
    }
    return claim == null ? _shared.settle() : _shared.remove(claim);
  }

  void _receive(List<Barcode> found) {
    _barcodes.add(found);
    if (found.isEmpty) return;
    final oneShot = _takeOneShot();
    oneShot?.complete(found.first);
    // The daemon sends no event when stopAfterFirst stops the camera.
    if (oneShot != null || _scan.stopAfterFirst) unawaited(_release());
  }

  void _setState(ScannerState state) {
    if (state == _state) return;
    _state = state;
    _states.add(state);
    if (state case ScannerState(status: ScannerStatus.failed, :final error?)) {
      _claim = null;
      _takeOneShot()?.completeError(error);
    }
  }

  Completer<Barcode?>? _takeOneShot() {
    final oneShot = _oneShot;
    _oneShot = null;
    return oneShot;
  }

  void _checkNotDisposed() {
    if (_isDisposed) throw StateError('This scanner has been disposed of.');
  }
}
