import 'dart:async';
import 'dart:typed_data';

import 'barcode.dart';
import 'camera_channel.dart';
import 'camera_claim.dart';
import 'camera_control.dart';
import 'camera_info.dart';
import 'camera_picture.dart';
import 'daemon_features.dart';
import 'daemon_status.dart';
import 'options.dart';
import 'photographer.dart';
import 'scan_hint.dart';
import 'scan_windows.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'shared_camera.dart';
import 'standing_codes.dart';
import 'transport.dart';
import 'viewers.dart';

/// What the views, and a wait for one code, change in the app's scan options.
typedef _Demand = ({ScanWindow? window, bool scanning, bool hints});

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
       _scan = scan,
       _acceptedScan = scan;

  /// Between a view's attempts to start a camera that has failed.
  static const Duration _retryDelay = Duration(seconds: 1);

  /// Failures that waiting does not cure.
  static const Set<ScannerErrorCode> _lastingFailures = {
    ScannerErrorCode.badArguments,
    ScannerErrorCode.unsupported,
  };

  final SharedCamera _shared;
  final StreamController<ScannerState> _states = StreamController.broadcast();
  final StreamController<List<Barcode>> _barcodes =
      StreamController.broadcast();
  final StreamController<List<ScanHint>> _hints = StreamController.broadcast();
  final List<Viewer> _viewers = [];
  final StandingCodes _standingCodes = StandingCodes();
  CameraOptions _camera;
  ScanOptions _scan;

  /// What [_scan] goes back to if the daemon refuses it.
  ScanOptions _acceptedScan;
  _Demand? _sentDemand;
  ScannerState _state = const ScannerState(ScannerStatus.stopped);

  /// The best guess at the camera's size while it starts again.
  Preview? _lastPreview;
  CameraClaim? _claim;
  Completer<Barcode?>? _oneShot;
  Timer? _retry;
  bool _hasHints = false;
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

  /// The likely codes that stay unread, while [ScanOptions.hints] is set or a
  /// view shows hints. An empty list says that there are none any more.
  Stream<List<ScanHint>> get hints => _hints.stream;

  /// Whether codes are reported while the camera runs. They are not after
  /// `setScanning(false)`, nor while every view is covered.
  bool get isScanning =>
      _oneShot != null || (_scan.scanning && !_viewers.areAllCovered);

  /// Opens the camera, or with [camera] reopens it with those options.
  ///
  /// It also completes, without an error, if a [stop] overtakes it.
  Future<void> start({CameraOptions? camera}) async {
    _checkNotDisposed();
    _retry?.cancel();
    if (camera != null) {
      _camera = camera;
      _claim = null;
      _standingCodes.forget();
    }
    if (_claim == null) _setState(const ScannerState(ScannerStatus.starting));
    final claim = _claim ??= _newClaim(onState: _setState);
    await _shared.add(claim);
    if (claim.failure case final failure?) throw failure;
  }

  /// Releases the camera. No barcode is reported from now on.
  Future<void> stop() {
    _takeOneShot()?.complete(null);
    _standingCodes.forget();
    return _release();
  }

  /// Like [stop], but the preview holds the last frame until a [start] or a [stop].
  Future<void> pause() {
    _takeOneShot()?.complete(null);
    if (_state.status == ScannerStatus.running) _channel?.keepFullPicture();
    return _release(held: _state.preview);
  }

  /// Replaces all scan options. If a running camera refuses them, the old ones stay.
  Future<void> configure(ScanOptions options) async {
    _checkNotDisposed();
    _scan = options;
    try {
      await _sendScanOptions();
      _acceptedScan = options;
    } on ScannerException {
      if (identical(_scan, options)) _scan = _acceptedScan;
      refreshViewers();
      rethrow;
    }
  }

  /// Switches scanning off or on at once, and leaves the preview running.
  ///
  /// It does not fail: a daemon that was away gets the setting when it is back.
  void setScanning(bool isOn) {
    _scan = _scan.copyWith(scanning: isOn);
    _acceptedScan = _acceptedScan.copyWith(scanning: isOn);
    refreshViewers();
  }

  /// Starts, waits for a code, and plays a sound if [feedback] is set. It then
  /// stops, unless a view shows the camera.
  ///
  /// Gives null if [stop] or [dispose] comes first.
  Future<Barcode?> scanOne({bool feedback = true}) async {
    _checkNotDisposed();
    final result = (_oneShot ??= Completer()).future;
    refreshViewers();
    _startUnattended();
    final barcode = await result;
    if (barcode != null && feedback) unawaited(playFeedback());
    await _shared.settle();
    return barcode;
  }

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
  }) async {
    final filter = (options ?? _scan).filterToWire();
    final features = DaemonFeatures(_transport);
    // Asking about an option would reset it for the running camera.
    final formats = {'formats': filter['formats']};
    if (!features.isSureOf(formats)) await features.askAbout(formats);
    return Barcode.listFromWire(
      await _transport.invoke('analyzeImage', {
        'bytes': bytes,
        ...features.adapt(filter),
      }),
    );
  }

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

  /// A JPEG of the newest frame, or of the very frame that [of] was read in.
  ///
  /// It waits for a start that is under way, and gives null if this controller
  /// has no frame. [unmirrored] undoes [CameraOptions.mirror], so that print
  /// reads the right way. [quality] runs from 1 to 100.
  Future<CameraPicture?> takePicture({
    Barcode? of,
    bool unmirrored = false,
    int? maxWidth,
    int? maxHeight,
    int? quality,
  }) async {
    if (_claim case final claim?) await _shared.whenOpen(claim);
    final channel = _shared.channelOf(this);
    if (channel == null) return null;
    return photograph(
      channel,
      frame: of?.frame,
      options: {
        if (unmirrored) 'mirror': false,
        if (maxWidth != null) 'maxWidth': maxWidth,
        if (maxHeight != null) 'maxHeight': maxHeight,
        if (quality != null) 'quality': quality,
      },
    );
  }

  /// For a view that comes into sight: starts the camera, and tries again for
  /// as long as that fails.
  void addViewer([Viewer? viewer]) {
    _viewers.add(viewer ?? _plainViewer);
    refreshViewers();
    if (!_isDisposed) _startUnattended();
  }

  /// For a view that goes out of sight: stops the camera if it was the last.
  void removeViewer([Viewer? viewer]) {
    _viewers.remove(viewer ?? _plainViewer);
    if (_viewers.isEmpty) unawaited(_release());
    refreshViewers();
  }

  /// For a view that has changed what it asks of the camera.
  void refreshViewers() {
    _channel?.limitPreview();
    // Only a daemon that has died refuses, and it is told again when it is back.
    if (_demand != _sentDemand) _sendScanOptions().ignore();
  }

  /// Releases the camera and ends the streams.
  Future<void> dispose() {
    final stopped = stop();
    _isDisposed = true;
    unawaited(_states.close());
    unawaited(_barcodes.close());
    unawaited(_hints.close());
    return stopped;
  }

  /// Shows the whole picture at full size.
  static final Viewer _plainViewer = Viewer();

  Transport get _transport => _shared.transportOf(this);

  /// Set while this controller has a camera, or is opening it.
  CameraChannel? get _channel {
    final channel = _shared.channelOf(this);
    return channel?.run == null ? null : channel;
  }

  _Demand get _demand => (
    window: _viewers.scanWindow(_state.preview),
    scanning: isScanning,
    hints: _scan.hints || _viewers.wantHints,
  );

  CameraClaim _newClaim({required void Function(ScannerState) onState}) =>
      CameraClaim(
        owner: this,
        camera: _camera,
        scan: _scanWithDemand,
        previewLimit: () => _viewers.previewLimit(_lastPreview),
        onState: onState,
        onBarcodes: _receive,
        onHints: _receiveHints,
        onStopped: _end,
      );

  ScanOptions _scanWithDemand() {
    final (:window, :scanning, :hints) = _demand;
    return _scan.copyWith(
      scanWindow: window == null ? null : narrow(_scan.scanWindow, window),
      scanning: scanning,
      hints: hints,
    );
  }

  Future<void> _sendScanOptions() async {
    final demand = _sentDemand = _demand;
    if (!demand.scanning || !demand.hints) _receiveHints(const []);
    try {
      await _channel?.configure();
    } on ScannerException {
      _sentDemand = null;
      rethrow;
    }
  }

  /// The failure stays in [state] meanwhile, so that its notice does not blink.
  /// A camera that another controller has is left to it.
  void _tryAgain() {
    void onState(ScannerState state) {
      final isQuiet =
          state.status == ScannerStatus.starting &&
          _state.status == ScannerStatus.failed;
      if (!isQuiet) _setState(state);
    }

    final claim = _claim = _newClaim(onState: onState);
    unawaited(_shared.add(claim, isPolite: true));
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
    await _transport.invoke(method, {
      ...arguments,
      if (device ?? _camera.device case final device?) 'device': device,
    }),
  );

  Future<void> _release({Preview? held}) {
    _claim = null;
    _retry?.cancel();
    final released = _shared.release(this, holdsPreview: held != null);
    _setState(
      held == null
          ? const ScannerState(ScannerStatus.stopped)
          : ScannerState(ScannerStatus.paused, preview: held),
    );
    return released;
  }

  /// The scan is over, so a later start reports the same code again.
  void _end() => unawaited(stop());

  void _receive(List<Barcode> all) {
    // Some were on their way, and an older daemon does not stop scanning.
    if (!isScanning) return;
    final isOnce = _scan.report == ReportMode.once && !_scan.stopAfterFirst;
    final found = isOnce ? _standingCodes.sift(all) : all;
    if (found.isEmpty && all.isNotEmpty) return;
    _barcodes.add(found);
    if (found.isEmpty) return;
    final oneShot = _takeOneShot();
    oneShot?.complete(found.first);
    // An older daemon does not say when stopAfterFirst has stopped the camera.
    if (_scan.stopAfterFirst || (oneShot != null && _viewers.isEmpty)) _end();
    refreshViewers();
  }

  void _receiveHints(List<ScanHint> hints) {
    if (hints.isEmpty ? !_hasHints : !isScanning) return;
    _hasHints = hints.isNotEmpty;
    _hints.add(hints);
  }

  void _setState(ScannerState state) {
    if (state case ScannerState(status: ScannerStatus.failed, :final error?)) {
      _fail(error);
    }
    if (state == _state) return;
    _state = state;
    _lastPreview = state.preview ?? _lastPreview;
    _states.add(state);
    if (state.status == ScannerStatus.running) {
      _standingCodes.resume(_scan.forgetAfter);
    } else {
      _receiveHints(const []);
    }
    if (state.status
        case ScannerStatus.stopped ||
            ScannerStatus.paused ||
            ScannerStatus.suspended) {
      _standingCodes.interrupt();
    }
    refreshViewers();
  }

  void _fail(ScannerException error) {
    _claim = null;
    _takeOneShot()?.completeError(error);
    if (_viewers.isNotEmpty && !_lastingFailures.contains(error.code)) {
      _retry = Timer(_retryDelay, _tryAgain);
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
