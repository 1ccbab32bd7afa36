import 'dart:async';

import 'package:meta/meta.dart';

import 'camera/camera.dart';
import 'camera/camera_options.dart';
import 'scanner_exception.dart';
import 'scanner_state.dart';
import 'viewers.dart';

/// Runs a camera for as long as a view shows it, and tries again while that fails.
mixin ViewedCamera on Camera {
  /// Between the attempts to start a camera that has failed.
  static const Duration _retryDelay = Duration(seconds: 1);

  /// Failures that waiting does not cure.
  static const Set<ScannerErrorCode> _lastingFailures = {
    ScannerErrorCode.badArguments,
    ScannerErrorCode.unsupported,
  };

  /// Shows the whole picture at full size.
  static final Viewer _plainViewer = Viewer();

  final List<Viewer> _viewers = [];

  /// The best guess at the camera's size while it starts again.
  Preview? _lastPreview;
  Timer? _retry;

  @protected
  Iterable<Viewer> get viewers => _viewers;

  /// For a view that comes into sight.
  void addViewer([Viewer? viewer]) {
    _viewers.add(viewer ?? _plainViewer);
    refreshViewers();
    if (!isDisposed) startUnattended();
  }

  /// For a view that goes out of sight: stops the camera if it was the last.
  void removeViewer([Viewer? viewer]) {
    _viewers.remove(viewer ?? _plainViewer);
    if (_viewers.isEmpty) {
      unawaited(release());
      previewLimit = null;
    }
    refreshViewers();
  }

  /// For a view that has changed what it asks of the camera.
  void refreshViewers() {
    if (_viewers.isNotEmpty) previewLimit = _viewers.previewLimit(_lastPreview);
  }

  @override
  Future<void> start({CameraOptions? camera}) {
    _retry?.cancel();
    return super.start(camera: camera);
  }

  /// Starts for a caller that learns of a failure through [state].
  @protected
  void startUnattended() =>
      unawaited(start().onError<ScannerException>((_, _) {}));

  @protected
  @override
  Future<void> release({Preview? held}) {
    _retry?.cancel();
    return super.release(held: held);
  }

  @protected
  @override
  void onStateChanged() {
    _lastPreview = state.preview ?? _lastPreview;
    refreshViewers();
  }

  @protected
  @override
  void onFailure(ScannerException error) {
    if (_viewers.isNotEmpty && !_lastingFailures.contains(error.code)) {
      _retry = Timer(_retryDelay, tryAgain);
    }
  }
}
