import 'dart:async';
import 'dart:typed_data';

import 'barcode.dart';
import 'camera_channel.dart';
import 'camera_claim.dart';
import 'camera_control.dart';
import 'camera_info.dart';
import 'camera_picture.dart';
import 'daemon_status.dart';
import 'feed.dart';
import 'options.dart';
import 'reports.dart';
import 'scan_hint.dart';
import 'scan_windows.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'shared_camera.dart';
import 'tracked_item.dart';
import 'transport.dart';
import 'viewers.dart';

part 'daemon_calls.dart';

/// What the views, and a wait for one code, change in the app's scan options.
typedef _Demand = ({ScanWindow? window, bool scanning, bool hints});

/// All that a `ScannerController` does, free of Flutter.
///
/// Its methods may be called in any order, without waiting for each other.
/// Failures are [ScannerException]s.
class Scanner with _DaemonCalls {
  Scanner(
    this._shared, {
    CameraOptions camera = const CameraOptions(),
    ScanOptions scan = const ScanOptions(),
  }) : _camera = camera,
       _scan = scan,
       _acceptedScan = scan,
       _wasScanning = scan.scanning;

  /// Between a view's attempts to start a camera that has failed.
  static const Duration _retryDelay = Duration(seconds: 1);

  /// Failures that waiting does not cure.
  static const Set<ScannerErrorCode> _lastingFailures = {
    ScannerErrorCode.badArguments,
    ScannerErrorCode.unsupported,
  };

  final SharedCamera _shared;
  final StreamController<ScannerState> _states = StreamController.broadcast();
  final StreamController<bool> _scanningChanges = StreamController.broadcast();
  final Feed<List<ScanHint>> _hints = Feed();
  late final Reports _reports = Reports(onDelivery: _onDelivery);
  final List<Viewer> _viewers = [];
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

  /// Counts the stops. What a claim from before the last one reports is dropped.
  int _stops = 0;
  bool _wasScanning;
  bool _hasHints = false;
  bool _isDisposed = false;

  @override
  CameraOptions get cameraOptions => _camera;
  @override
  ScanOptions get scanOptions => _scan;
  ScannerState get state => _state;

  /// Each change of [state].
  Stream<ScannerState> get states => _states.stream;

  /// Each failure to start, and each loss of the camera.
  Stream<ScannerException> get errors => states
      .map((state) => state.error)
      .distinct()
      .expand((error) => [error].nonNulls);

  /// The codes one at a time, for `await for`.
  ///
  /// With [ReportMode.once] none is lost: they wait while the listener is busy
  /// or scanning is off, and the last 1,000 wait for a listener to come. With
  /// [ReportMode.continuous], a busy listener goes on with the newest frame.
  Stream<Barcode> get scans => _reports.scans.stream;

  /// The codes of each scanned frame. With [ReportMode.continuous], an empty
  /// list says that none is in view, and a busy listener gets only the newest.
  Stream<List<Barcode>> get barcodes => _reports.lists.stream;

  /// The items that have been reported and have not gone, and where they are.
  /// It needs [ReportMode.once] or [ScanOptions.followItems].
  List<TrackedItem> get items => _reports.items.current;

  /// Each change of [items]. A busy listener gets only the newest.
  Stream<List<TrackedItem>> get itemChanges => _reports.items.lists.stream;

  /// Each of the [items] as it goes. They all go at a [stop].
  Stream<Barcode> get goneItems => _reports.items.gone.stream;

  /// The likely codes that stay unread, while [ScanOptions.hints] is set or a
  /// view shows hints. An empty list says that there are none any more.
  Stream<List<ScanHint>> get hints => _hints.stream;

  /// Whether codes are reported while the camera runs. They are not after
  /// `setScanning(false)`, nor while every view is covered.
  bool get isScanning =>
      _oneShot != null || (_scan.scanning && !_viewers.areAllCovered);

  /// Each change of [isScanning].
  Stream<bool> get scanningChanges => _scanningChanges.stream;

  /// Opens the camera, or with [camera] reopens it with those options.
  ///
  /// It also completes, without an error, if a [stop] overtakes it.
  Future<void> start({CameraOptions? camera}) async {
    _checkNotDisposed();
    _retry?.cancel();
    if (camera != null) {
      _camera = camera;
      _claim = null;
    }
    if (_claim == null) _setState(const ScannerState(ScannerStatus.starting));
    final claim = _claim ??= _newClaim(onState: _setState);
    await _shared.add(claim);
    if (claim.failure case final failure?) throw failure;
  }

  /// Releases the camera. No barcode is reported from now on, and a later start
  /// reports what is in view again.
  Future<void> stop() {
    _reports.dropUndelivered();
    return _end();
  }

  /// Releases the camera, but remembers what has been reported. The preview holds
  /// the last frame until a [start] or a [stop].
  Future<void> pause() {
    _takeOneShot()?.complete(null);
    if (_state.preview != null) _channel?.holdFrame();
    return _release(held: _state.preview);
  }

  /// Replaces all scan options. If a running camera refuses them, the old ones stay.
  Future<void> configure(ScanOptions options) async {
    _checkNotDisposed();
    _scan = options;
    _gateReports();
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

  /// A JPEG of the newest frame, or of the very frame that [of] was read in.
  ///
  /// It waits for a start that is under way. It gives null if this controller
  /// has no frame, or if that of [of] is no longer kept: never another in its
  /// place. A paused controller has the frame at which it paused.
  ///
  /// [unmirrored] undoes [CameraOptions.mirror], so that print reads the right
  /// way. [quality] runs from 1 to 100.
  Future<CameraPicture?> takePicture({
    Barcode? of,
    bool unmirrored = false,
    int? maxWidth,
    int? maxHeight,
    int? quality,
  }) async {
    if (_claim case final claim? when _state.preview == null) {
      await _shared.whenOpen(claim);
    }
    final channel = _shared.channelOf(this);
    final hasFrame = of == null ? _state.preview != null : of.frame != null;
    if (channel == null || !hasFrame) return null;
    final picture = await channel.transport.invoke('takePicture', {
      if (of?.frame case final frame?) 'frame': frame,
      // Each opening of a camera numbers its frames afresh.
      if (of?.timestamp case final time?) 'timestamp': time.inMicroseconds,
      if (unmirrored) 'mirror': false,
      if (maxWidth != null) 'maxWidth': maxWidth,
      if (maxHeight != null) 'maxHeight': maxHeight,
      if (quality != null) 'quality': quality,
    });
    return picture == null ? null : CameraPicture.fromWire(picture);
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
    _gateReports();
    _channel?.limitPreview();
    // Only a daemon that has died refuses, and it is told again when it is back.
    if (_demand != _sentDemand) _sendScanOptions().ignore();
  }

  /// Releases the camera and ends the streams.
  Future<void> dispose() {
    final stopped = stop();
    _isDisposed = true;
    unawaited(_states.close());
    unawaited(_scanningChanges.close());
    _reports.close();
    _hints.close();
    return stopped;
  }

  /// Shows the whole picture at full size.
  static final Viewer _plainViewer = Viewer();

  @override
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

  bool get _isOnce => _scan.report == ReportMode.once;

  CameraClaim _newClaim({required void Function(ScannerState) onState}) {
    final stops = _stops;
    return CameraClaim(
      owner: this,
      camera: _camera,
      scan: _scanWithDemand,
      previewLimit: () => _viewers.previewLimit(_lastPreview),
      memory: _handBackMemory,
      onState: onState,
      onBarcodes: (found, {required isLate}) {
        if (stops == _stops) _receive(found, isLate: isLate);
      },
      onItems: (places) {
        if (stops == _stops) _reports.addPlaces(places);
      },
      onMemory: (memory) {
        if (stops == _stops) _reports.memory = memory;
      },
      onHints: _receiveHints,
      onStopped: () => unawaited(_end()),
    );
  }

  /// A start without memory numbers its items afresh.
  Object? _handBackMemory() {
    if (!_isOnce) _reports.memory = null;
    if (_reports.memory == null) _reports.items.clear();
    return _reports.memory;
  }

  ScanOptions _scanWithDemand() {
    final (:window, :scanning, :hints) = _demand;
    return _scan.copyWith(
      scanWindow: window == null ? null : narrow(_scan.scanWindow, window),
      // Until the views know what they show, no item must seem to be out of view.
      scanning: scanning && window != nowhere,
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
  Future<void> _end() {
    _takeOneShot()?.complete(null);
    _stops++;
    _reports.memory = null;
    _reports.items.clear();
    return _release();
  }

  void _receive(List<Barcode> found, {required bool isLate}) {
    if (found.isNotEmpty && (_isOnce || _scan.stopAfterFirst)) {
      _reports.addOnce(found);
    } else if (!isLate) {
      _reports.addContinuous(found);
    }
  }

  void _onDelivery(List<Barcode> found) {
    if (_isOnce || _scan.followItems) _reports.items.note(found);
    final oneShot = _takeOneShot();
    oneShot?.complete(found.first);
    // A listener may start again before the daemon's "stopped" has arrived.
    final isOver =
        _scan.stopAfterFirst || (oneShot != null && _viewers.isEmpty);
    if (isOver) unawaited(_end());
    refreshViewers();
  }

  void _gateReports() {
    final status = _state.status;
    final isInterrupted =
        status == ScannerStatus.paused || status == ScannerStatus.suspended;
    final hasEnded =
        status == ScannerStatus.stopped || status == ScannerStatus.failed;
    _reports.isOpen = isScanning && !isInterrupted && !hasEnded;
    // The code that has ended a scan is still due.
    _reports.scans.isHeld = !isScanning || isInterrupted;
    if (isScanning == _wasScanning || _isDisposed) return;
    _wasScanning = isScanning;
    _scanningChanges.add(isScanning);
  }

  void _receiveHints(List<ScanHint> hints) {
    if (hints.isEmpty ? !_hasHints : !isScanning) return;
    _hasHints = hints.isNotEmpty;
    _hints.update([hints]);
  }

  void _setState(ScannerState state) {
    if (state case ScannerState(status: ScannerStatus.failed, :final error?)) {
      _fail(error);
    }
    if (state == _state) return;
    _state = state;
    _lastPreview = state.preview ?? _lastPreview;
    _states.add(state);
    if (state.status != ScannerStatus.running) _receiveHints(const []);
    refreshViewers();
  }

  void _fail(ScannerException error) {
    _claim = null;
    // It may be the memory that the daemon refuses.
    if (error.code == ScannerErrorCode.badArguments) _reports.memory = null;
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
