import 'dart:async';

import 'package:bridged/core.dart';

import 'events.dart';
import 'failure.dart';
import 'media_folder.dart';
import 'settings.dart';

/// One camera's video, from the app's start until the app's stop.
///
/// A recording that ends by itself is an error event, and the stop still gives its file.
final class Filming {
  Filming(this._camera, this._settings, this._folder, this._emit);

  final Camera _camera;
  final Settings _settings;
  final MediaFolder _folder;
  final void Function(SessionEvent) _emit;
  Recording? _recording;

  /// Whether the app has yet to stop it.
  bool get isActive => _recording != null;

  /// [frames] is listened to with [onFrame] for as long as the recording runs.
  Future<void> start({
    Duration? maxDuration,
    Stream<CameraFrame>? frames,
    void Function(CameraFrame)? onFrame,
  }) => failingAsCamera(() async {
    if (isActive) {
      throw const CameraFailure(
        'videoRecordingFailed',
        'A video is being recorded already.',
      );
    }
    final recording =
        _recording = await _begin(_folder.newVideo(), maxDuration);
    final streaming = frames?.listen(onFrame);
    unawaited(
      recording.ended.then((video) {
        unawaited(streaming?.cancel());
        if (video.message case final message?) {
          _emit(Troubled('The recording has ended. $message'));
        }
        _emit(Recorded(video.path));
      }),
    );
  });

  Future<void> pause() => failingAsCamera(() => _active.pause());
  Future<void> resume() => failingAsCamera(() => _active.resume());

  /// Gives the file's path.
  Future<String> stop() => failingAsCamera(() async {
    final video = await _active.stop();
    _recording = null;
    return video.path;
  });

  Recording get _active =>
      _recording ??
      (throw const CameraFailure(
        'videoRecordingFailed',
        'No video is being recorded.',
      ));

  /// `camera` asks for sound by default, and unlike a phone, a computer may have no microphone.
  Future<Recording> _begin(String path, Duration? maxDuration) async {
    Future<Recording> record({required bool audio}) => _camera.startRecording(
      path,
      video: _settings.videoWithin(_camera.previewLimit),
      audio: audio,
      audioBitrate: _settings.allowedAudioBitrate,
      maxDuration: maxDuration,
    );

    try {
      return await record(audio: _settings.hasAudio);
    } on ScannerException catch (error) {
      if (error.code == ScannerErrorCode.permissionDenied) {
        throw CameraFailure('AudioAccessDenied', error.message);
      }
      if (error.code != ScannerErrorCode.noMicrophone) rethrow;
      final silent = await record(audio: false);
      _emit(Troubled('The video has no sound. ${error.message}'));
      return silent;
    }
  }
}
