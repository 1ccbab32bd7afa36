import 'dart:async';
import 'dart:io';

import 'package:flutter/foundation.dart';

import '../core/events.dart';
import '../core/failure.dart';
import '../core/session.dart';
import '../core/sessions.dart';
import '../core/settings.dart';

/// The taking of one photo or video. It opens the first of the cameras at once.
final class Shoot extends ChangeNotifier {
  Shoot(
    this._sessions,
    this._names, {
    required this.isVideo,
    this.maxDuration,
  }) {
    _perform(_open);
  }

  final Sessions _sessions;
  final List<String> _names;
  final bool isVideo;
  final Duration? maxDuration;
  final Completer<String> _result = Completer();
  late int _id;
  late Session _session;
  int _cameraIndex = 0;
  Future<void>? _work;
  String? _problem;
  String? _file;

  /// The file's path, once it is whole.
  Future<String> get result => _result.future;

  Session get session => _session;
  bool get isRecording => _session.filming.isActive;
  bool get canSwitch => _names.length > 1 && !isRecording;

  /// For the user.
  String? get problem => _problem;

  /// Takes the photo, or starts or stops the video. A camera that did not open is tried again.
  void pressShutter() => _perform(() async {
    if (_session.preview == null) return _session.initialize();
    if (!isVideo) return _finish(await _session.takePicture());
    if (!isRecording) return _session.filming.start(maxDuration: maxDuration);
    _finish(await _session.filming.stop());
  });

  void switchCamera() => _perform(() async {
    await _sessions.dispose(_id);
    _cameraIndex = (_cameraIndex + 1) % _names.length;
    await _open();
  });

  /// Releases the camera, and deletes any file but the one that the app [keeps].
  Future<void> close({required String? keeps}) async {
    await _work;
    // The page may be on screen for a moment yet.
    _work = Future.value();
    if (isRecording) _finish(await _session.filming.stop());
    await _sessions.dispose(_id);
    if (_file case final file? when file != keeps) File(file).deleteSync();
  }

  Future<void> _open() {
    // A slow machine can encode 720p as it comes.
    final settings = Settings(
      preset: isVideo ? Preset.high : Preset.max,
      hasAudio: isVideo,
    );
    _id = _sessions.create(_names[_cameraIndex], settings);
    _session = _sessions[_id]..events.listen(_follow);
    return _session.initialize();
  }

  void _follow(SessionEvent event) {
    if (event is Recorded) _finish(event.path);
    if (event is Troubled) _problem = event.description;
    notifyListeners();
  }

  void _finish(String path) {
    _file = path;
    if (!_result.isCompleted) _result.complete(path);
  }

  /// A press is ignored while the one before is being dealt with.
  void _perform(Future<void> Function() action) {
    if (_work != null) return;
    _problem = null;
    _work = action()
        .onError<CameraFailure>((failure, _) {
          _problem = failure.description;
        })
        .whenComplete(() {
          _work = null;
          notifyListeners();
        });
  }
}
