import 'dart:async';
import 'dart:math';
import 'dart:typed_data';

import '../core/barcode.dart';
import '../core/camera/camera_options.dart';
import '../core/camera/recording.dart';
import '../core/scanner_exception.dart';
import '../core/tracked_item.dart';
import '../core/transport.dart';
import 'fake_camera.dart';
import 'fake_media.dart';
import 'fake_recorder.dart';

/// A fake has one frame for each change. They lie far apart, so that no limit on an app's rate drops one.
const Duration _frameTime = Duration(minutes: 1);

const String _unplugged = 'The camera is unplugged.';

/// What a fake sends as `onItemMemory`.
typedef _Memory = ({List<Barcode> inView, int lastTrackingId});

/// Answers one pair of channels as the plugin and the daemon would.
final class FakeConnection implements Transport {
  FakeConnection(this._cameras, this._number);

  final List<FakeCamera> _cameras;
  final int _number;
  final Map<Object?, Object?> _options = {};
  void Function(String, Object?)? _onEvent;

  /// The camera that runs, and the last that did.
  FakeCamera? _camera, _lastCamera;

  /// The codes of the last scan, with their tracking ids.
  List<Barcode> _inView = const [];
  int _frame = 0, _lastTrackingId = 0;

  /// The last frame before the latest start. Those up to it are no longer kept.
  int _frameAtStart = 0;
  PixelSize? previewLimit;

  /// Completes at the next frame or stop, while `nextFrame` waits for one.
  Completer<void>? _change;
  late final FakeRecorder recorder = FakeRecorder(
    onEnded: (summary) => _onEvent?.call('onRecordingEnded', summary),
  );

  /// Of the frames, after their rotation.
  PixelSize _size = (width: 1920, height: 1080);

  bool get isScanning => _options['scanning'] != false;
  bool get _isOnce => _options['report'] == 'once';

  @override
  void listen(void Function(String event, Object? argument) onEvent) =>
      _onEvent = onEvent;

  @override
  Future<Object?> invoke(String method, [Object? arguments]) async {
    final options = arguments as Map<Object?, Object?>? ?? const {};
    switch (method) {
      case 'startCamera':
        _start(options);
        return _number + 1;
      case 'configure':
        _options.addAll(options);
        scan();
        return null;
      case 'stopCamera':
        recorder.interrupt(RecordingEnd.cameraStopped);
        _stop();
        return null;
      case 'getPreviewWidth':
        return _size.width;
      case 'getPreviewHeight':
        return _size.height;
      case 'listCameras':
        return _cameras.where((c) => c.isPluggedIn).map(_describe).toList();
      case 'getControls':
        return const <Object?>[];
      case 'takePicture':
        return _picture(options['frame'] as int?);
      case 'nextFrame':
        return _nextFrame(options['format'], after: options['after'] as int?);
      case 'startRecording':
        _checkRunning();
        recorder.start(options);
        return null;
      case 'pauseRecording' || 'resumeRecording':
        return null;
      case 'stopRecording':
        return recorder.stop();
      case 'keepRecent':
        if (arguments != null) _checkRunning();
        recorder.isKeeping = arguments != null;
        return null;
      case 'saveRecent':
        return recorder.saveRecent(options['path'] as String);
    }
    throw ScannerException(
      ScannerErrorCode.unsupported,
      'A FakeCamera does not answer $method.',
    );
  }

  @override
  Future<Object?> invokePlugin(String method, [Object? arguments]) async {
    if (method == 'playFeedback') (_lastCamera ?? _cameras.firstOrNull)?.beep();
    if (method != 'limitPreview') return null;
    previewLimit = switch (arguments) {
      {'maxWidth': final int width, 'maxHeight': final int height} => (
        width: width,
        height: height,
      ),
      _ => null,
    };
    return null;
  }

  void lose() {
    _onEvent?.call('onCameraState', {'state': 'lost', 'message': _unplugged});
    recorder.interrupt(RecordingEnd.cameraLost, _unplugged);
  }

  void regain() => _onEvent?.call('onCameraState', {'state': 'back'});

  /// Scans what the camera sees, once the call that asked for it is answered.
  void scan() => scheduleMicrotask(() {
    final camera = _camera;
    if (camera == null || !camera.isPluggedIn) return;
    _frame++;
    _noteChange();
    if (!isScanning) return;
    _reportHint(camera);
    _reportCodes(camera);
    _reportItems(camera);
  });

  void _start(Map<Object?, Object?> options) {
    final device = options['device'];
    final camera =
        _cameras
            .where((c) => c.isPluggedIn && (device == null || c.id == device))
            .firstOrNull;
    if (camera == null) {
      throw const ScannerException(
        ScannerErrorCode.noCamera,
        'No camera available. Plug one in.',
      );
    }
    _stop();
    _camera = camera..clients.add(this);
    _lastCamera = camera;
    _size = switch (options['rotation']) {
      90 || 270 => (width: camera.height, height: camera.width),
      _ => (width: camera.width, height: camera.height),
    };
    _options.addAll(options);
    _frameAtStart = _frame;
    if (options['memory'] case final _Memory memory) {
      _inView = memory.inView;
      _lastTrackingId = memory.lastTrackingId;
    }
    scan();
  }

  void _stop() {
    _camera?.clients.remove(this);
    _camera = null;
    _inView = const [];
    _noteChange();
  }

  void _checkRunning() {
    if (_camera?.isPluggedIn ?? false) return;
    throw const ScannerException(
      ScannerErrorCode.wrongState,
      'The camera is not running.',
    );
  }

  void _noteChange() {
    _change?.complete();
    _change = null;
  }

  Future<Map<String, Object?>?> _nextFrame(
    Object? format, {
    required int? after,
  }) async {
    const grey = 0x80, opaque = 0xFF;
    int timestamp() => (_frameTime * _frame).inMicroseconds;
    if (_camera != null && timestamp() == after) {
      await (_change ??= Completer()).future;
    }
    if (_camera == null) return null;
    var (:width, :height) = scaledToFit(_size, previewLimit);
    final isYuv = format == 'yuv420' || format == 'nv21';
    if (isYuv) {
      width -= width % 2;
      height -= height % 2;
    }
    final bytes = Uint8List(
      isYuv ? width * height * 3 ~/ 2 : width * height * 4,
    );
    bytes.fillRange(0, bytes.length, grey);
    for (var alpha = 3; !isYuv && alpha < bytes.length; alpha += 4) {
      bytes[alpha] = opaque;
    }
    return {
      'bytes': bytes,
      'width': width,
      'height': height,
      'frame': _frame,
      'timestamp': timestamp(),
    };
  }

  void _reportHint(FakeCamera camera) {
    if (_options['hints'] != true) return;
    _onEvent?.call('onScanHint', [
      if (camera.hint case final reason?)
        {'reason': reason.name, ..._cornersToWire(_squareAt(camera.place))},
    ]);
  }

  void _reportCodes(FakeCamera camera) {
    if (camera.isCovered) {
      if (!_isOnce) _onEvent?.call('onBarcodeDetected', const <Barcode>[]);
      return;
    }
    final before = [..._inView];
    final oldest = _lastTrackingId;
    _inView = [
      for (final code in camera.codes)
        if (_isWanted(code, _cornersOf(code, camera)))
          _seen(code, _cornersOf(code, camera), _track(code, before)),
    ];
    final most = _options['maxBarcodes'] as int? ?? _inView.length;
    if (!_isOnce) {
      _onEvent?.call('onBarcodeDetected', _inView.take(most).toList());
      return;
    }
    final news = _inView.where((code) => code.trackingId! > oldest).toList();
    for (var sent = 0; sent < news.length; sent += most) {
      _onEvent?.call('onBarcodeDetected', news.skip(sent).take(most).toList());
    }
  }

  void _reportItems(FakeCamera camera) {
    final _Memory memory = (inView: _inView, lastTrackingId: _lastTrackingId);
    if (_isOnce) _onEvent?.call('onItemMemory', memory);
    final state =
        camera.isCovered ? TrackedItemState.hidden : TrackedItemState.visible;
    _onEvent?.call('onItems', [
      if (_options['followItems'] == true)
        for (final code in _inView)
          {
            'trackingId': code.trackingId,
            'state': state.name,
            ..._cornersToWire(code.corners),
          },
    ]);
  }

  static Map<String, int> _cornersToWire(List<Point<int>> corners) => {
    for (final (index, corner) in corners.indexed) ...{
      'x${index + 1}': corner.x,
      'y${index + 1}': corner.y,
    },
  };

  /// The id of the same code in [before], from which it is taken; or a new one.
  int _track(Barcode code, List<Barcode> before) {
    final index = before.indexWhere(
      (other) => other.format == code.format && other.text == code.text,
    );
    return index < 0 ? ++_lastTrackingId : before.removeAt(index).trackingId!;
  }

  List<Point<int>> _cornersOf(Barcode code, FakeCamera camera) =>
      code.corners.toSet().length > 1 ? code.corners : _squareAt(camera.place);

  /// The corners of a code that is a fifth of the picture's shorter side.
  List<Point<int>> _squareAt(Point<double> place) {
    final (:width, :height) = _size;
    final centre = Point((place.x * width).round(), (place.y * height).round());
    final half = min(width, height) ~/ 10;
    return [
      centre + Point(-half, -half),
      centre + Point(half, -half),
      centre + Point(half, half),
      centre + Point(-half, half),
    ];
  }

  Barcode _seen(Barcode code, List<Point<int>> corners, int trackingId) =>
      Barcode(
        code.text,
        format: code.format,
        bytes: code.bytes,
        corners: corners,
        angle: code.angle,
        isGs1: code.isGs1,
        gtin: code.gtin,
        addOn: code.addOn,
        startStop: code.startStop,
        assumedCharset: code.assumedCharset,
        readerInit: code.readerInit,
        isInferred: code.isInferred,
        part: code.part,
        content: code.content,
        trackingId: trackingId,
        frame: _frame,
        timestamp: _frameTime * _frame,
      );

  bool _isWanted(Barcode code, List<Point<int>> corners) {
    final formats = _options['formats'] as List<Object?>?;
    if (formats?.contains(code.format.wireName) == false) return false;
    final [left, top, right, bottom] =
        _options['scanWindow'] as List<double>? ?? [0.0, 0.0, 1.0, 1.0];
    final sum = corners.reduce((a, b) => a + b);
    final x = sum.x / 4 / _size.width;
    final y = sum.y / 4 / _size.height;
    return left <= x && x <= right && top <= y && y <= bottom;
  }

  Map<String, Object?>? _picture(int? frame) {
    final isDropped = frame != null && frame <= _frameAtStart;
    if (_lastCamera == null || isDropped) return null;
    return {
      'bytes': fakePhoto(),
      'width': 1,
      'height': 1,
      'frame': frame ?? _frame,
    };
  }

  static Map<String, Object?> _describe(FakeCamera camera) => {
    'id': camera.id,
    'path': camera.id,
    'name': camera.id,
    'facing': camera.facing.name,
    'modes': [
      {'format': 'file', 'width': camera.width, 'height': camera.height},
    ],
  };
}
