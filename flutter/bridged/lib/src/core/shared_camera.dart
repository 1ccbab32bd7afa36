import 'barcode.dart';
import 'camera_claim.dart';
import 'camera_run.dart';
import 'options.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'transport.dart';

/// Lends the channel's one camera to the newest claim.
///
/// Claims change at once; the calls that follow from them take turns. So
/// whatever the order of starts and stops, the camera ends as last asked.
final class SharedCamera {
  SharedCamera(this.transport);

  final Transport transport;

  /// Oldest first.
  final List<CameraClaim> _claims = [];

  /// Those for whom the texture keeps its last frame when the camera stops.
  final Set<Object> previewHolders = {};

  /// The plugin's switches that are on. A hot restart turns them off.
  final Set<String> _switches = {};
  CameraRun? _run;
  Future<void> _lastTurn = Future.value();

  /// True at first: a camera outlives a hot restart, and would keep its old options.
  bool _mayBeOpen = true;

  /// Makes [claim] the newest, and completes when the camera has followed.
  Future<void> add(CameraClaim claim) {
    _claims
      ..remove(claim)
      ..add(claim);
    return settle();
  }

  Future<void> remove(CameraClaim claim) {
    _claims.remove(claim);
    return settle();
  }

  /// Completes when the camera has followed every change so far.
  Future<void> settle() => _takeTurn(() async {
    while (_run?.claim != _claims.lastOrNull) {
      await _close();
      if (_claims.lastOrNull case final claim?) await _open(claim);
    }
    if (previewHolders.isEmpty) await _setSwitch('holdPreview', false);
    for (final waiting in _claims.where((claim) => claim != _run?.claim)) {
      waiting.onState(const ScannerState(ScannerStatus.suspended));
    }
  });

  /// Sends [options] if [claim] has the camera by its turn, and calls
  /// [onAccepted] unless they are refused.
  Future<void> configure(
    CameraClaim? Function() claim,
    ScanOptions options,
    void Function() onAccepted,
  ) => _takeTurn(() async {
    if (_run != null && _run?.claim == claim()) {
      await transport.invoke('configure', options.toWire());
    }
    onAccepted();
  });

  Future<void> _takeTurn(Future<void> Function() work) {
    final turn = _lastTurn.then((_) => work());
    _lastTurn = turn.catchError((Object _) {});
    return turn;
  }

  Future<void> _open(CameraClaim claim) async {
    // Set before the call, because a code that is reported once may overtake the reply.
    final run = _run = CameraRun(claim);
    transport.listen(_handle);
    _report(claim, run.state);
    _mayBeOpen = true;
    try {
      await _setSwitch('keepFrames', claim.camera.keepFrames);
      final id = await transport.invoke('startCamera', {
        ...claim.camera.toWire(),
        ...claim.scan().toWire(),
      });
      final width = await transport.invoke('getPreviewWidth');
      final height = await transport.invoke('getPreviewHeight');
      run.opened(id as int, width as int, height as int);
      _report(claim, run.state);
    } on ScannerException catch (error) {
      _run = null;
      if (_claims.contains(claim)) claim.failure = error;
      _report(claim, ScannerState(ScannerStatus.failed, error: error));
      _claims.remove(claim);
      // The start itself may have worked.
      await _close();
    }
  }

  Future<void> _close() async {
    if (_run case final run?) {
      _report(run.claim, const ScannerState(ScannerStatus.suspended));
    }
    _run = null;
    if (!_mayBeOpen) return;
    _mayBeOpen = false;
    try {
      if (previewHolders.isNotEmpty) await _setSwitch('holdPreview', true);
      await transport.invoke('stopCamera');
    } on ScannerException {
      // A stop fails only for want of a daemon, and then no camera is open.
    }
  }

  Future<void> _setSwitch(String name, bool isOn) async {
    final hasChanged = isOn ? _switches.add(name) : _switches.remove(name);
    if (hasChanged) await transport.invokePlugin(name, isOn);
  }

  void _handle(String event, Object? argument) {
    final run = _run;
    if (run == null || !_claims.contains(run.claim)) return;
    switch (event) {
      case 'onBarcodeDetected':
        run.claim.onBarcodes(Barcode.listFromWire(argument));
      case 'onCameraState':
        run.apply(argument);
        _report(run.claim, run.state);
    }
  }

  void _report(CameraClaim claim, ScannerState state) {
    if (_claims.contains(claim)) claim.onState(state);
  }
}
