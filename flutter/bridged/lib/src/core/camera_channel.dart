import 'dart:async';
import 'dart:math';

import 'barcode.dart';
import 'camera_claim.dart';
import 'camera_run.dart';
import 'daemon_features.dart';
import 'scan_hint.dart';
import 'scanner_exception.dart';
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

  /// The controller whose frames the texture and the daemon's pictures hold.
  Object? owner;

  /// Whether the texture keeps its last frame for [owner], who has paused.
  bool isHeld = false;

  /// The starts that were sent, and those that an answered stop has ended.
  /// The first stands for the app before a hot restart, whose camera would
  /// keep its old options.
  int _starts = 1, _endedStarts = 0;

  /// The plugin's settings that differ from their defaults.
  final Set<String> _switches = {};
  PixelSize? _previewLimit;

  /// Every scan option that was sent. One that is left out keeps its value.
  final Set<String> _sentOptions = {};

  Future<Object?>? _fullPicture;

  /// The answer to [keepFullPicture], for as long as the preview is held.
  Future<Object?>? get heldPicture => isHeld ? _fullPicture : null;

  CameraRun? get run => _run;
  bool get isFree => _run == null && !isHeld;

  /// Gives the channel to [claim]. Follow it with [open].
  CameraRun assign(CameraClaim claim) {
    if (owner != claim.owner) _setSwitch('holdPreview', false);
    owner = claim.owner;
    isHeld = false;
    _fullPicture = null;
    return _run = CameraRun(claim, DaemonFeatures(transport));
  }

  /// Returns early if [run] loses the channel meanwhile.
  Future<void> open(CameraRun run) async {
    final camera = run.claim.camera;
    transport.listen(_handle);
    _tellPlugin('ignoreWindow');
    final copiesFrames =
        camera.keepFrames && !await run.features.takesPictures();
    await _learnFeatures(run);
    if (_run != run) return;
    _setSwitch('keepFrames', copiesFrames);
    limitPreview();
    // Set before the call, because a code that is reported once may overtake the reply.
    run.hasStarted = true;
    _starts++;
    final id = await transport.invoke('startCamera', {
      ...camera.toWire(),
      ...run.features.adapt(_scanOptions(run)),
    });
    if (_run != run) return;
    final width = await transport.invoke('getPreviewWidth');
    final height = await transport.invoke('getPreviewHeight');
    if (_run != run) return;
    run.opened(id as int, width as int, height as int);
    _setSwitch('holdPreview', false);
  }

  /// For a pause. The daemon has no frame after it, and the texture's may be small.
  void keepFullPicture() {
    if (_previewLimit == null) return;
    _fullPicture = transport
        .invoke('takePicture')
        .onError<ScannerException>((_, _) => null);
  }

  /// Ends the run. The camera stays open until [finishClosing].
  void release() => _run = null;

  /// Completes when the camera of every earlier run is closed.
  Future<void> finishClosing() async {
    if (_run?.hasStarted ?? false) return;
    if (_run == null) _setSwitch('holdPreview', isHeld);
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
    if (!run.features.isSureOf(_scanOptions(run))) await _learnFeatures(run);
    if (_run != run) return;
    await transport.invoke('configure', run.features.adapt(_scanOptions(run)));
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

  /// The options may change while the daemon answers.
  Future<void> _learnFeatures(CameraRun run) async {
    while (_run == run && !run.features.isSureOf(_scanOptions(run))) {
      await run.features.askAbout(_scanOptions(run));
    }
  }

  Map<String, Object?> _scanOptions(CameraRun run) {
    final options = run.claim.scan().toWire();
    _sentOptions.addAll(options.keys);
    return {for (final key in _sentOptions) key: options[key]};
  }

  void _setSwitch(String name, bool isOn) {
    final hasChanged = isOn ? _switches.add(name) : _switches.remove(name);
    if (hasChanged) _tellPlugin(name, isOn);
  }

  /// These fail only without the plugin, which a start then reports.
  void _tellPlugin(String method, [Object? argument]) =>
      transport.invokePlugin(method, argument).ignore();

  void _handle(String event, Object? argument) {
    final run = _run;
    if (run == null || !run.hasStarted) return;
    switch ((event, argument)) {
      // A fake camera hands on the very barcodes that a test has made.
      case ('onBarcodeDetected', final List<Barcode> found):
        run.claim.onBarcodes(found);
      case ('onBarcodeDetected', _):
        run.claim.onBarcodes(Barcode.listFromWire(argument));
      case ('onScanHint', _):
        run.claim.onHints(ScanHint.listFromWire(argument));
      case ('onCameraState', {'state': 'stopped'}):
        run.claim.onStopped();
      case ('onCameraState', _):
        run.apply(argument);
        run.claim.onState(run.state);
    }
  }
}
