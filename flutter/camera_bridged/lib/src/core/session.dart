import 'dart:async';
import 'dart:io';

import 'package:bridged/core.dart';

import 'description.dart';
import 'events.dart';
import 'failure.dart';
import 'filming.dart';
import 'lens.dart';
import 'media_folder.dart';
import 'settings.dart';

/// What one camera id of `CameraPlatform` stands for, free of Flutter. Failures are [CameraFailure]s.
final class Session {
  Session(this._camera, this._name, this._settings, this._folder)
    : lens = Lens(_camera) {
    _camera.states.listen(_follow);
    _camera.recordingWarnings.map(Troubled.new).listen(_emit);
  }

  final Camera _camera;
  final Settings _settings;
  final MediaFolder _folder;
  final Lens lens;
  late final Filming filming = Filming(_camera, _settings, _folder, _emit);
  final StreamController<SessionEvent> _events = StreamController.broadcast();
  String _name;
  Facing _facing = Facing.external;
  FrameFormat _format = FrameFormat.bgra;
  Preview? _preview;
  bool _isLost = false;
  int? _jpegQuality;

  /// It ends after [Closing].
  Stream<SessionEvent> get events => _events.stream;

  /// The texture, and the size of its frames. Null until [initialize].
  Preview? get preview => _preview;

  /// As on a phone, a front camera's preview is a mirror, and what it captures is not.
  bool get isMirrored => _facing == Facing.front;

  /// The image stream. Its failure is an error event, since `CameraController` would not catch it.
  Stream<CameraFrame> get frames => _camera
      .frames(_format)
      .handleError(
        (Object error) => _emit(
          Troubled(
            'The image stream has ended. ${(error as ScannerException).message}',
          ),
        ),
        test: (error) => error is ScannerException,
      );

  /// Opens the camera. Without a [format], frames come as they do on iOS.
  Future<void> initialize({FrameFormat? format}) => failingAsCamera(() async {
    _format = format ?? FrameFormat.bgra;
    await _open(await _find(_name));
    final preview = _preview;
    if (preview == null) throw _notOpen;
    _emit(
      Initialized(
        _lyingDown(preview),
        isExposureLocked: lens.isExposureLocked,
        isFocusLocked: lens.isFocusLocked,
      ),
    );
  });

  /// Goes on with another camera, and the same video. If that camera fails,
  /// the video has ended, and the preview returns to the first.
  Future<void> switchTo(String name) => failingAsCamera(() async {
    final next = await _find(name);
    await lens.close();
    try {
      await _open(next);
      _name = name;
    } on ScannerException {
      await _open(await _find(_name));
      rethrow;
    }
  });

  void pausePreview(bool isPaused) => _camera.isPreviewFrozen = isPaused;

  void setJpegQuality(int quality) => _jpegQuality = quality.clamp(1, 100);

  /// Gives the path of a JPEG, at the full size of the camera's frames.
  Future<String> takePicture() => failingAsCamera(() async {
    final picture = await lens.withFlash(
      () => _camera.takePicture(quality: _jpegQuality),
    );
    if (picture == null) {
      throw switch (_camera.state.error) {
        final loss? => CameraFailure('cameraNotReadable', loss.message),
        null => _notOpen,
      };
    }
    final path = _folder.newPhoto();
    // Synchronous, so that it also completes on a widget test's clock.
    File(path).writeAsBytesSync(picture.bytes);
    return path;
  });

  /// Finishes a video, and releases the camera.
  Future<void> dispose() async {
    await lens.close();
    await _camera.dispose();
    _emit(const Closing());
    unawaited(_events.close());
  }

  static const CameraFailure _notOpen = CameraFailure(
    'cameraNotStarted',
    'The camera is not open.',
  );

  Future<CameraInfo> _find(String name) async =>
      cameraNamed(name, await _camera.listCameras()) ??
      (throw CameraFailure(
        'cameraNotFound',
        'There is no camera $name. Is it plugged in?',
      ));

  Future<void> _open(CameraInfo info) async {
    await _camera.start(camera: _settings.optionsFor(info));
    _facing = info.facing;
    _follow(_camera.state);
    if (_preview case final preview?) {
      _emit(Oriented(isPortrait: _isPortrait(preview)));
    }
    await lens.open();
  }

  void _follow(ScannerState state) {
    final isLost = state.status == ScannerStatus.lost;
    if (isLost && !_isLost) _emit(Troubled(state.error!.message));
    _isLost = isLost;
    if (_camera.state.preview case final full?) _resize(full);
  }

  void _resize(Preview full) {
    final size = (width: full.width, height: full.height);
    _camera.previewLimit = _settings.limitFor(size);
    final (:width, :height) = scaledToFit(size, _camera.previewLimit);
    final before = _preview;
    final preview =
        _preview = (textureId: full.textureId, width: width, height: height);
    if (before == null || before == preview) return;
    _emit(Oriented(isPortrait: _isPortrait(preview)));
    _emit(Resized(_lyingDown(preview)));
  }

  void _emit(SessionEvent event) {
    if (!_events.isClosed) _events.add(event);
  }

  static bool _isPortrait(Preview preview) => preview.height > preview.width;

  static PixelSize _lyingDown(Preview preview) =>
      _isPortrait(preview)
          ? (width: preview.height, height: preview.width)
          : (width: preview.width, height: preview.height);
}
