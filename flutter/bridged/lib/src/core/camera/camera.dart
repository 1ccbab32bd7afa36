import 'dart:async';

import 'package:meta/meta.dart';

import '../scanner_exception.dart';
import '../scanner_state.dart';
import '../transport.dart';
import 'camera_channel.dart';
import 'camera_claim.dart';
import 'camera_control.dart';
import 'camera_frame.dart';
import 'camera_info.dart';
import 'camera_options.dart';
import 'camera_picture.dart';
import 'frame_pump.dart';
import 'recorder.dart';
import 'recording.dart';
import 'shared_camera.dart';

part 'capturing.dart';
part 'device_calls.dart';

/// A camera's preview, controls, photos, frames and videos, free of Flutter.
///
/// Its methods may be called in any order, without waiting for each other.
/// Failures are [ScannerException]s.
class Camera with _DeviceCalls, _Capturing {
  Camera(this._shared, {CameraOptions camera = const CameraOptions()})
    : _options = camera;

  final SharedCamera _shared;
  final StreamController<ScannerState> _states = StreamController.broadcast();
  final StreamController<String> _warnings = StreamController.broadcast();
  CameraOptions _options;
  ScannerState _state = const ScannerState(ScannerStatus.stopped);
  CameraClaim? _claim;
  PixelSize? _previewLimit;
  bool _isPreviewFrozen = false;
  bool _isDisposed = false;

  @override
  CameraOptions get cameraOptions => _options;
  @override
  ScannerState get state => _state;

  /// Each change of [state].
  @override
  Stream<ScannerState> get states => _states.stream;

  /// Each failure to start, and each loss of the camera.
  Stream<ScannerException> get errors => states
      .map((state) => state.error)
      .distinct()
      .expand((error) => [error].nonNulls);

  /// For people: what a recording has met and outlived, such as the loss of its microphone.
  Stream<String> get recordingWarnings => _warnings.stream;

  /// The largest size of the preview and of [frames], or null for full size.
  /// A `ScannerView` sets it to the size that it draws.
  @override
  PixelSize? get previewLimit => _previewLimit;
  set previewLimit(PixelSize? limit) {
    _previewLimit = limit;
    _channel?.updatePreview();
  }

  /// While set, the preview stands still and all else goes on.
  bool get isPreviewFrozen => _isPreviewFrozen;
  set isPreviewFrozen(bool isFrozen) {
    _isPreviewFrozen = isFrozen;
    _channel?.updatePreview();
  }

  /// Opens the camera, or with [camera] reopens it with those options. A
  /// recording goes on with the new camera.
  ///
  /// It also completes, without an error, if a [stop] overtakes it.
  Future<void> start({CameraOptions? camera}) async {
    checkNotDisposed();
    if (camera != null) {
      _options = camera;
      _claim = null;
    }
    if (_claim == null) _setState(const ScannerState(ScannerStatus.starting));
    final claim = _claim ??= _newClaim(onState: _setState);
    await _shared.add(claim);
    if (claim.failure case final failure?) throw failure;
  }

  /// Releases the camera, which ends a recording.
  Future<void> stop() => end();

  /// Releases the camera. The preview holds the last frame until a [start] or a [stop].
  Future<void> pause() {
    if (_state.preview != null) _channel?.holdFrame();
    return release(held: _state.preview);
  }

  /// Releases the camera and ends the streams. It completes once a recording's file is whole.
  Future<void> dispose() {
    final finished = _ownChannel?.recorder.finish();
    final stopped = stop();
    _isDisposed = true;
    unawaited(_states.close());
    unawaited(_warnings.close());
    return Future.wait([stopped, if (finished != null) finished]);
  }

  // What follows is for the classes that build on a camera.

  /// Whether it takes turns at a camera with others that say so.
  @protected
  bool get isExclusive => false;

  /// What `startCamera` is given beside the camera's options.
  @protected
  Map<String, Object?> startArguments() => const {'scanning': false};

  /// The receiver of the other events of one start.
  @protected
  EventHandler? newEventHandler() => null;

  @protected
  void onStateChanged() {}

  /// Called for each start that fails, before [state] says so.
  @protected
  void onFailure(ScannerException error) {}

  /// For a stop, the app's or the daemon's.
  @protected
  Future<void> end() => release();

  /// With [held], the texture keeps its last frame.
  @protected
  Future<void> release({Preview? held}) {
    _claim = null;
    final released = _shared.release(this, holdsPreview: held != null);
    _setState(
      held == null
          ? const ScannerState(ScannerStatus.stopped)
          : ScannerState(ScannerStatus.paused, preview: held),
    );
    return released;
  }

  /// Starts after a failure, which stays in [state] meanwhile so that its notice
  /// does not blink. A camera that another has to itself is left to that one.
  @protected
  void tryAgain() {
    void onState(ScannerState state) {
      final isQuiet =
          state.status == ScannerStatus.starting &&
          _state.status == ScannerStatus.failed;
      if (!isQuiet) _setState(state);
    }

    final claim = _claim = _newClaim(onState: onState);
    unawaited(_shared.add(claim, isPolite: true));
  }

  /// Completes when the starts and stops so far have taken effect.
  @protected
  Future<void> settle() => _shared.settle();

  /// For a call that needs no camera.
  @protected
  @override
  Transport get transport => _shared.transportOf(this);

  /// Null unless `startCamera` has been sent, and the camera is still this one's.
  @protected
  Transport? get startedTransport =>
      _channel?.run?.hasStarted == true ? transport : null;

  @protected
  bool get isDisposed => _isDisposed;

  @protected
  void checkNotDisposed() {
    if (_isDisposed) throw StateError('This controller has been disposed of.');
  }

  @override
  CameraChannel? get _ownChannel => _shared.channelOf(this);

  /// Set while this has a camera, or is opening it.
  CameraChannel? get _channel => _ownChannel?.run == null ? null : _ownChannel;

  @override
  Future<void>? get _opening => switch (_claim) {
    final claim? when _state.preview == null => _shared.whenOpen(claim),
    _ => null,
  };

  CameraClaim _newClaim({required void Function(ScannerState) onState}) {
    final handleOther = newEventHandler();
    return CameraClaim(
      owner: this,
      camera: _options,
      isExclusive: isExclusive,
      arguments: startArguments,
      preview: () => (limit: _previewLimit, isFrozen: _isPreviewFrozen),
      onState: onState,
      onStopped: () => unawaited(end()),
      onEvent: (event, argument, {required isLate}) {
        if (event != 'onRecordingWarning') {
          handleOther?.call(event, argument, isLate: isLate);
        } else if (argument case {'message': final String message}) {
          if (!_isDisposed) _warnings.add(message);
        }
      },
    );
  }

  void _setState(ScannerState state) {
    if (state case ScannerState(status: ScannerStatus.failed, :final error?)) {
      _claim = null;
      onFailure(error);
    }
    if (state == _state) return;
    _state = state;
    _states.add(state);
    onStateChanged();
  }
}
