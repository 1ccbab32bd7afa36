import 'dart:async';
import 'dart:math';

import 'barcode.dart';
import 'camera_claim.dart';
import 'camera_run.dart';
import 'scan_hint.dart';
import 'scanner_exception.dart';
import 'tracked_item.dart';
import 'transport.dart';
import 'viewers.dart';

/// One of the plugin's connections to the daemon, with its texture. It runs
/// one camera at a time.
///
/// A channel keeps its calls in order, so no run waits on another's future.
/// That future might never complete: a widget test ends its futures with it.
final class CameraChannel {
  CameraChannel(this.transport);

  final Transport transport;
  CameraRun? _run;

  /// The run that events belong to. A start is sent only once the stop before it
  /// is answered, so until then they are the earlier run's.
  CameraRun? _lastStarted;

  /// The controller whose frames the texture and the daemon's pictures hold.
  Object? owner;

  /// Whether the texture keeps its last frame for [owner], who has paused.
  bool isHeld = false;

  /// The starts that were sent, and those that an answered stop has ended.
  /// The first stands for the app before a hot restart, whose camera would
  /// keep its old options.
  int _starts = 1, _endedStarts = 0;

  /// As the plugin has them.
  bool _holdsPreview = false;
  PixelSize? _previewLimit;

  CameraRun? get run => _run;
  bool get isFree => _run == null && !isHeld;

  /// Gives the channel to [claim]. Follow it with [open].
  CameraRun assign(CameraClaim claim) {
    if (owner != claim.owner) _holdPreview(false);
    owner = claim.owner;
    isHeld = false;
    return _run = CameraRun(claim);
  }

  /// Returns early if [run] loses the channel meanwhile.
  Future<void> open(CameraRun run) async {
    if (_run != run) return;
    final claim = run.claim;
    transport.listen(_handle);
    _tellPlugin('ignoreWindow');
    limitPreview();
    // Set before the call, because a code that is reported once may overtake the reply.
    run.hasStarted = true;
    _lastStarted = run;
    _starts++;
    final id = await transport.invoke('startCamera', {
      ...claim.camera.toWire(),
      ...claim.scan().toWire(),
      if (claim.memory() case final memory?) 'memory': memory,
    });
    if (_run != run) return;
    final width = await transport.invoke('getPreviewWidth');
    final height = await transport.invoke('getPreviewHeight');
    if (_run != run) return;
    run.opened(id as int, width as int, height as int);
    _holdPreview(false);
  }

  /// For a pause: has the daemon keep a frame, of which it can make pictures later.
  void holdFrame() => transport.invoke('takePicture', {'hold': true}).ignore();

  /// Ends the run. The camera stays open until [finishClosing].
  void release() => _run = null;

  /// Completes when the camera of every earlier run is closed.
  Future<void> finishClosing() async {
    if (_run?.hasStarted ?? false) return;
    if (_run == null) _holdPreview(isHeld);
    final starts = _starts;
    if (starts == _endedStarts) return;
    try {
      await transport.invoke('stopCamera');
    } on ScannerException {
      // A stop fails only for want of a daemon, and then no camera is open.
    }
    _endedStarts = max(_endedStarts, starts);
  }

  /// Sends the claim's scan options, unless its start is still to do so.
  Future<void> configure() async {
    final run = _run;
    if (run == null || !run.hasStarted) return;
    await transport.invoke('configure', run.claim.scan().toWire());
  }

  void limitPreview() {
    final limit = _run?.claim.previewLimit();
    if (limit == _previewLimit) return;
    _previewLimit = limit;
    _tellPlugin(
      'limitPreview',
      limit == null
          ? null
          : {'maxWidth': limit.width, 'maxHeight': limit.height},
    );
  }

  void _holdPreview(bool holds) {
    if (holds == _holdsPreview) return;
    _holdsPreview = holds;
    _tellPlugin('holdPreview', holds);
  }

  /// These fail only without the plugin, which a start then reports.
  void _tellPlugin(String method, [Object? argument]) =>
      transport.invokePlugin(method, argument).ignore();

  void _handle(String event, Object? argument) {
    final run = _lastStarted;
    if (run == null) return;
    final claim = run.claim;
    final isLate = run != _run;
    switch ((event, argument)) {
      // A fake camera hands on the very barcodes that a test has made.
      case ('onBarcodeDetected', final List<Barcode> found):
        claim.onBarcodes(found, isLate: isLate);
      case ('onBarcodeDetected', _):
        claim.onBarcodes(Barcode.listFromWire(argument), isLate: isLate);
      case ('onItems', _):
        claim.onItems(ItemPlace.listFromWire(argument));
      case ('onItemMemory', _):
        claim.onMemory(argument);
      case _ when isLate:
        return;
      case ('onScanHint', _):
        claim.onHints(ScanHint.listFromWire(argument));
      case ('onCameraState', {'state': 'stopped'}):
        claim.onStopped();
      case ('onCameraState', _):
        run.apply(argument);
        claim.onState(run.state);
    }
  }
}
