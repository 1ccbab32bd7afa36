import 'dart:async';

import '../scanner_exception.dart';
import '../transport.dart';
import 'recording.dart';
import 'video_target.dart';

/// One connection's recording, and the recent seconds that it keeps.
final class Recorder {
  Recorder(this._transport);

  final Transport _transport;
  _Recording? _current;
  bool _isKeeping = false;

  /// While it is, the connection must serve nobody else.
  bool get isInUse => _current != null || _isKeeping;

  /// Whether there is a recording that can go on with another camera.
  bool get isRecording => _current?.hasCamera ?? false;

  Future<Recording> start(
    String path,
    Map<String, Object?> options, {
    required bool overwrite,
  }) async {
    if (_current case final ending? when !ending.hasCamera) await ending.ended;
    if (_current != null) {
      throw const ScannerException(
        ScannerErrorCode.wrongState,
        'A recording is running already. Stop it first.',
      );
    }
    final target = VideoTarget(path, overwrite: overwrite);
    // Set before the call, because the event of an early end may overtake the reply.
    final recording = _current = _Recording(this, path);
    try {
      await _transport.invoke('startRecording', {
        ...options,
        'path': target.draft,
      });
    } on ScannerException catch (error) {
      recording.finish({'reason': 'failed', 'message': error.message});
      rethrow;
    }
    try {
      target.commit();
    } on ScannerException {
      await recording.stop();
      rethrow;
    }
    return recording;
  }

  Future<void> keep(Duration span, VideoOptions video) async {
    final wasKeeping = _isKeeping;
    _isKeeping = true;
    try {
      await _transport.invoke('keepRecent', {
        ...video.toWire(),
        'seconds': _seconds(span),
      });
    } on ScannerException {
      _isKeeping = wasKeeping;
      rethrow;
    }
  }

  Future<void> stopKeeping() async {
    if (!_isKeeping) return;
    _isKeeping = false;
    try {
      await _transport.invoke('keepRecent');
    } on ScannerException {
      // The plugin would have a new daemon go on keeping.
      _isKeeping = true;
      rethrow;
    }
  }

  Future<RecordedVideo> saveRecent(
    String path, {
    required Duration? last,
    required bool overwrite,
  }) async {
    final target = VideoTarget(path, overwrite: overwrite);
    final summary = await _transport.invoke('saveRecent', {
      'path': target.draft,
      if (last != null) 'seconds': _seconds(last),
    });
    target.commit();
    return RecordedVideo.fromWire(path, summary);
  }

  /// For an owner that is done, and stops the camera. Null if there is nothing to wait for.
  Future<void>? finish() {
    if (!isInUse) return null;
    return Future.wait<void>([
      if (_current case final recording?) recording.ended,
      stopKeeping().onError<ScannerException>((_, _) {}),
    ]);
  }

  /// The daemon ends the recording when it gets this stop.
  void onCameraStopping() => _current?.hasCamera = false;

  /// Takes the argument of `onRecordingEnded`.
  void onEnded(Object? summary) => _current?.finish(summary);

  static double _seconds(Duration span) =>
      span.inMicroseconds / Duration.microsecondsPerSecond;
}

final class _Recording implements Recording {
  _Recording(this._recorder, this.path);

  final Recorder _recorder;
  final Completer<RecordedVideo> _end = Completer();
  bool hasCamera = true;

  @override
  final String path;

  @override
  Future<RecordedVideo> get ended => _end.future;

  @override
  Future<void> pause() => _call('pauseRecording');

  @override
  Future<void> resume() => _call('resumeRecording');

  @override
  Future<RecordedVideo> stop() async {
    if (await _call('stopRecording') case final summary?) finish(summary);
    return ended;
  }

  void finish(Object? summary) {
    if (_end.isCompleted) return;
    _recorder._current = null;
    _end.complete(RecordedVideo.fromWire(path, summary));
  }

  /// Null if the recording has ended meanwhile, which an event tells.
  Future<Object?> _call(String method) async {
    if (_end.isCompleted) return null;
    try {
      return await _recorder._transport.invoke(method);
    } on ScannerException catch (error) {
      const endings = {
        ScannerErrorCode.wrongState,
        ScannerErrorCode.daemonLost,
      };
      if (_end.isCompleted || endings.contains(error.code)) return null;
      rethrow;
    }
  }
}
