import 'dart:async';
import 'dart:io';
import 'dart:typed_data';

import 'package:bridged/core.dart';

import 'camera_choice.dart';
import 'capture.dart';
import 'detections.dart';
import 'format_filter.dart';
import 'phone_controls.dart';
import 'start_request.dart';

/// The parts of a `MobileScannerViewAttributes`.
typedef StartedView =
    ({
      Facing facing,
      Torch torch,
      int cameraCount,
      double width,
      double height,
    });

typedef FrameSize = ({double width, double height});

/// The one camera session of `MobileScannerPlatform`, free of Flutter. Its calls take turns.
final class Session {
  Session(this._scanner, {required this.nextLayout})
    : controls = PhoneControls(_scanner);

  /// Completes once the widgets have been laid out again.
  final Future<void> Function() nextLayout;
  final PhoneControls controls;
  final Scanner _scanner;
  StreamController<Capture> _captures = StreamController.broadcast();
  Future<void> _lastTurn = Future.value();
  int? _textureId;

  /// It outlasts a stop, because the widget does not send it again.
  ScanWindow? _window;

  /// Set while the camera runs.
  ({StartRequest request, Detections detections})? _run;

  /// Its errors are losses of the camera, and pictures that could not be encoded.
  Stream<Capture> get captures => _captures.stream;

  /// Set while running or paused.
  int? get textureId => _textureId;

  /// The size of the frames while running or paused. A camera may change it, as when it is replugged.
  FrameSize? get size => _sizeOf(_scanner.state);
  Stream<FrameSize> get sizes =>
      _scanner.states.expand((state) => [_sizeOf(state)].nonNulls);

  static FrameSize? _sizeOf(ScannerState state) => switch (state.preview) {
    null => null,
    final preview => (
      width: preview.width.toDouble(),
      height: preview.height.toDouble(),
    ),
  };

  /// Takes over the camera if it runs: mobile_scanner stops only its own platforms before a start.
  Future<StartedView> start(StartRequest request) => _takeTurn(() async {
    // A controller does not start twice, so the window is another widget's.
    if (_run != null) _window = null;
    try {
      await _endRun();
      return await _open(request);
    } catch (_) {
      await _stop();
      // The controller leaves its listener on, and after a retry would get everything twice.
      unawaited(_captures.close());
      _captures = StreamController.broadcast();
      rethrow;
    }
  });

  Future<void> stop() => _takeTurn(_stop);

  /// Releases the camera, and leaves its last frame in the view.
  Future<void> pause() => _takeTurn(() async {
    await _endRun();
    await _scanner.pause();
  });

  /// Stops, and forgets the window. Every controller calls it, so the session can start again.
  Future<void> dispose() {
    _window = null;
    return stop();
  }

  Future<void> setWindow(ScanWindow? window) {
    _window = window;
    return _takeTurn(() async {
      try {
        if (_run case final run?) await _configure(run.request);
      } on ScannerException {
        // Only a daemon that has died refuses, and the widget does not catch what this throws.
      }
    });
  }

  Future<void> toggleTorch() => _takeTurn(controls.toggleTorch);
  Future<void> setZoom(double scale) =>
      _takeTurn(() => controls.setZoom(scale));
  Future<void> focus() => _takeTurn(controls.focus);

  Future<bool> hasCamera() async => (await _scanner.listCameras()).isNotEmpty;

  /// Null if the picture has no codes.
  Future<Capture?> analyzeImage(String path, Iterable<int> formats) async {
    final filter = FormatFilter(formats);
    final found = await _scanner.analyzeImage(
      await _read(path),
      options: ScanOptions(formats: filter.formats),
    );
    final capture = Capture(found, filter);
    return capture.barcodes.isEmpty ? null : capture;
  }

  static Future<Uint8List> _read(String path) async {
    try {
      return await File(path).readAsBytes();
    } on FileSystemException catch (error) {
      throw ScannerException(
        ScannerErrorCode.badImage,
        'Cannot read $path: ${error.osError?.message ?? error.message}.',
      );
    }
  }

  Future<StartedView> _open(StartRequest request) async {
    final cameras = await _scanner.listCameras();
    final choice = chooseCamera(cameras, request.facing);
    await _configure(request);
    final detections = Detections(
      _scanner,
      request,
      window: () => _window,
      onCapture: _captures.add,
      onError: _captures.addError,
    );
    _run = (request: request, detections: detections);
    await _scanner.start(
      camera: CameraOptions(
        // If the first camera is not named, the daemon tries the next when it gives no picture.
        device: choice.device == cameras.firstOrNull?.id ? null : choice.device,
        width: request.resolution?.width,
        height: request.resolution?.height,
      ),
    );
    final preview =
        _scanner.state.preview ??
        (throw const ScannerException(
          ScannerErrorCode.cameraBusy,
          'A ScannerController in this app has taken the camera. Stop it first.',
        ));
    await controls.open(isTorchOn: request.torch, zoom: request.zoom);
    _textureId = preview.textureId;
    // The widget works out its window in the layout after this start, and a code can be read sooner.
    unawaited(nextLayout().then((_) => detections.open()));
    return (
      facing: choice.facing,
      torch: controls.torch,
      cameraCount: choice.cameraCount,
      width: preview.width.toDouble(),
      height: preview.height.toDouble(),
    );
  }

  Future<void> _configure(StartRequest request) => _scanner.configure(
    ScanOptions(formats: request.filter.formats, scanWindow: _clipped(_window)),
  );

  /// The part inside the texture, or null if there is none.
  static ScanWindow? _clipped(ScanWindow? window) {
    if (window == null) return null;
    final [left, top, right, bottom] = [
      for (final side in [window.left, window.top, window.right, window.bottom])
        side.clamp(0.0, 1.0),
    ];
    return left < right && top < bottom
        ? (left: left, top: top, right: right, bottom: bottom)
        : null;
  }

  Future<void> _endRun() {
    _run?.detections.dispose();
    _run = null;
    return controls.close();
  }

  Future<void> _stop() async {
    _textureId = null;
    await _endRun();
    await _scanner.stop();
  }

  Future<T> _takeTurn<T>(Future<T> Function() work) {
    final turn = _lastTurn.then((_) => work());
    _lastTurn = turn.then((_) {}, onError: (Object _) {});
    return turn;
  }
}
