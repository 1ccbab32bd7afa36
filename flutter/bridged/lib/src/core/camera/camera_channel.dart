import 'dart:async';
import 'dart:math';

import '../scanner_exception.dart';
import '../transport.dart';
import 'camera_claim.dart';
import 'camera_run.dart';
import 'recorder.dart';

/// One of the plugin's connections to the daemon, with its texture. It runs
/// one camera at a time.
///
/// A channel keeps its calls in order, so no run waits on another's future.
/// That future might never complete: a widget test ends its futures with it.
final class CameraChannel {
  CameraChannel(this.transport) : recorder = Recorder(transport);

  final Transport transport;
  final Recorder recorder;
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
  PreviewSettings _preview = (limit: null, isFrozen: false);

  CameraRun? get run => _run;
  bool get isFree => _run == null && !isHeld && !recorder.isInUse;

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
    updatePreview();
    // Set before the call, because a code that is reported once may overtake the reply.
    run.hasStarted = true;
    _lastStarted = run;
    _starts++;
    final id = await transport.invoke('startCamera', {
      ...claim.camera.toWire(),
      ...claim.arguments(),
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
    // A start with no stop before it takes the recording along to its camera.
    if (_run != null && recorder.isRecording) return;
    if (_run == null) _holdPreview(isHeld);
    final starts = _starts;
    if (starts == _endedStarts) return;
    recorder.onCameraStopping();
    try {
      await transport.invoke('stopCamera');
    } on ScannerException {
      // A stop fails only for want of a daemon, and then no camera is open.
    }
    _endedStarts = max(_endedStarts, starts);
  }

  /// Tells the plugin what has changed in the claim's preview.
  void updatePreview() {
    final before = _preview;
    final (:limit, :isFrozen) = _preview = _run?.claim.preview() ?? before;
    if (isFrozen != before.isFrozen) _tellPlugin('freezePreview', isFrozen);
    if (limit == before.limit) return;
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
      case ('onRecordingEnded', _):
        recorder.onEnded(argument);
      case ('onCameraState', _) when isLate:
        return;
      case ('onCameraState', {'state': 'stopped'}):
        claim.onStopped();
      case ('onCameraState', _):
        run.apply(argument);
        claim.onState(run.state);
      default:
        claim.onEvent(event, argument, isLate: isLate);
    }
  }
}
