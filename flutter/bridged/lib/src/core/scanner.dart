import 'dart:async';
import 'dart:typed_data';

import 'package:meta/meta.dart';

import 'barcode.dart';
import 'camera/camera.dart';
import 'camera/camera_claim.dart';
import 'camera/camera_picture.dart';
import 'daemon_status.dart';
import 'feed.dart';
import 'options.dart';
import 'reports.dart';
import 'scan_hint.dart';
import 'scan_windows.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'tracked_item.dart';
import 'viewed_camera.dart';
import 'viewers.dart';

part 'scanner_calls.dart';

/// What the views, and a wait for one code, change in the app's scan options.
typedef _Demand =
    ({ScanWindow? window, bool scanning, bool hints, bool followItems});

/// A [Camera] that reads barcodes: all that a `ScannerController` does, free of Flutter.
class Scanner extends Camera with ViewedCamera, _ScannerCalls {
  Scanner(super.shared, {super.camera, ScanOptions scan = const ScanOptions()})
    : _scan = scan,
      _acceptedScan = scan,
      _wasScanning = scan.scanning;

  final StreamController<bool> _scanningChanges = StreamController.broadcast();
  final Feed<List<ScanHint>> _hints = Feed();
  late final Reports _reports = Reports(onDelivery: _onDelivery);
  ScanOptions _scan;

  /// What [_scan] goes back to if the daemon refuses it.
  ScanOptions _acceptedScan;
  _Demand? _sentDemand;
  Completer<Barcode?>? _oneShot;

  /// Counts the stops. What a claim from before the last one reports is dropped.
  int _stops = 0;
  bool _wasScanning;
  bool _hasHints = false;

  @override
  ScanOptions get scanOptions => _scan;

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
  /// It needs [ReportMode.once], [ScanOptions.followItems] or a view's `itemBuilder`.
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
      _oneShot != null || (_scan.scanning && !viewers.areAllCovered);

  /// Each change of [isScanning].
  Stream<bool> get scanningChanges => _scanningChanges.stream;

  /// Releases the camera. No barcode is reported from now on, and a later start
  /// reports what is in view again.
  @override
  Future<void> stop() {
    _reports.dropUndelivered();
    return super.stop();
  }

  /// Releases the camera, but remembers what has been reported. The preview holds
  /// the last frame until a [start] or a [stop].
  @override
  Future<void> pause() {
    _takeOneShot()?.complete(null);
    return super.pause();
  }

  /// Replaces all scan options. If a running camera refuses them, the old ones stay.
  Future<void> configure(ScanOptions options) async {
    checkNotDisposed();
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
    checkNotDisposed();
    final result = (_oneShot ??= Completer()).future;
    refreshViewers();
    startUnattended();
    final barcode = await result;
    if (barcode != null && feedback) unawaited(playFeedback());
    await settle();
    return barcode;
  }

  /// A JPEG of the newest frame, or of the very frame that [of] was read in.
  ///
  /// It gives null if this controller has no frame, or if that of [of] is no
  /// longer kept: never another in its place.
  @override
  Future<CameraPicture?> takePicture({
    Barcode? of,
    bool unmirrored = false,
    int? maxWidth,
    int? maxHeight,
    int? quality,
  }) async {
    if (of != null && of.frame == null) return null;
    return photograph(
      frame: of?.frame,
      timestamp: of?.timestamp,
      unmirrored: unmirrored,
      maxWidth: maxWidth,
      maxHeight: maxHeight,
      quality: quality,
    );
  }

  @override
  void refreshViewers() {
    _gateReports();
    super.refreshViewers();
    // Only a daemon that has died refuses, and it is told again when it is back.
    if (_demand != _sentDemand) _sendScanOptions().ignore();
  }

  @override
  Future<void> dispose() {
    final disposed = super.dispose();
    unawaited(_scanningChanges.close());
    _reports.close();
    _hints.close();
    return disposed;
  }

  @protected
  @override
  bool get isExclusive => true;

  @protected
  @override
  Map<String, Object?> startArguments() => {
    ..._scanWithDemand().toWire(),
    if (_handBackMemory() case final memory?) 'memory': memory,
  };

  @protected
  @override
  EventHandler newEventHandler() {
    final stops = _stops;
    return (event, argument, {required isLate}) {
      if (stops == _stops) _handle(event, argument, isLate: isLate);
    };
  }

  @protected
  @override
  void onStateChanged() {
    if (state.status != ScannerStatus.running) _receiveHints(const []);
    super.onStateChanged();
  }

  @protected
  @override
  void onFailure(ScannerException error) {
    // It may be the memory that the daemon refuses.
    if (error.code == ScannerErrorCode.badArguments) _reports.memory = null;
    _takeOneShot()?.completeError(error);
    super.onFailure(error);
  }

  /// The scan is over, so a later start reports the same code again.
  @protected
  @override
  Future<void> end() {
    _takeOneShot()?.complete(null);
    _stops++;
    _reports.memory = null;
    _reports.items.clear();
    return super.end();
  }

  _Demand get _demand => (
    window: viewers.scanWindow(state.preview),
    scanning: isScanning,
    hints: _scan.hints || viewers.wantHints,
    followItems: _followsItems,
  );

  bool get _isOnce => _scan.report == ReportMode.once;
  bool get _followsItems => _isOnce || _scan.followItems || viewers.wantItems;

  void _handle(String event, Object? argument, {required bool isLate}) {
    switch ((event, argument)) {
      // A fake camera hands on the very barcodes that a test has made.
      case ('onBarcodeDetected', final List<Barcode> found):
        _receive(found, isLate: isLate);
      case ('onBarcodeDetected', _):
        _receive(Barcode.listFromWire(argument), isLate: isLate);
      case ('onItems', _):
        _reports.addPlaces(ItemPlace.listFromWire(argument));
      case ('onItemMemory', _):
        _reports.memory = argument;
      case ('onScanHint', _) when !isLate:
        _receiveHints(ScanHint.listFromWire(argument));
    }
  }

  /// A start without memory numbers its items afresh.
  Object? _handBackMemory() {
    if (!_isOnce) _reports.memory = null;
    if (_reports.memory == null) _reports.items.clear();
    return _reports.memory;
  }

  ScanOptions _scanWithDemand() {
    final (:window, :scanning, :hints, :followItems) = _demand;
    return _scan.copyWith(
      scanWindow: window == null ? null : narrow(_scan.scanWindow, window),
      // Until the views know what they show, no item must seem to be out of view.
      scanning: scanning && window != nowhere,
      hints: hints,
      followItems: followItems,
    );
  }

  Future<void> _sendScanOptions() async {
    final demand = _sentDemand = _demand;
    if (!demand.scanning || !demand.hints) _receiveHints(const []);
    try {
      await startedTransport?.invoke('configure', _scanWithDemand().toWire());
    } on ScannerException {
      _sentDemand = null;
      rethrow;
    }
  }

  void _receive(List<Barcode> found, {required bool isLate}) {
    if (found.isNotEmpty && (_isOnce || _scan.stopAfterFirst)) {
      _reports.addOnce(found);
    } else if (!isLate) {
      _reports.addContinuous(found);
    }
  }

  void _onDelivery(List<Barcode> found) {
    if (_followsItems) _reports.items.note(found);
    final oneShot = _takeOneShot();
    oneShot?.complete(found.first);
    // A listener may start again before the daemon's "stopped" has arrived.
    final isOver = _scan.stopAfterFirst || (oneShot != null && viewers.isEmpty);
    if (isOver) unawaited(end());
    refreshViewers();
  }

  void _gateReports() {
    final status = state.status;
    final isInterrupted =
        status == ScannerStatus.paused || status == ScannerStatus.suspended;
    final hasEnded =
        status == ScannerStatus.stopped || status == ScannerStatus.failed;
    _reports.isOpen = isScanning && !isInterrupted && !hasEnded;
    // The code that has ended a scan is still due.
    _reports.scans.isHeld = !isScanning || isInterrupted;
    if (isScanning == _wasScanning || isDisposed) return;
    _wasScanning = isScanning;
    _scanningChanges.add(isScanning);
  }

  void _receiveHints(List<ScanHint> hints) {
    if (hints.isEmpty ? !_hasHints : !isScanning) return;
    _hasHints = hints.isNotEmpty;
    _hints.update([hints]);
  }

  Completer<Barcode?>? _takeOneShot() {
    final oneShot = _oneShot;
    _oneShot = null;
    return oneShot;
  }
}
