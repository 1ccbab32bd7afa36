import '../wire_map.dart';

/// How a video is encoded. Null leaves the choice to the daemon.
final class VideoOptions {
  const VideoOptions({
    this.fps,
    this.bitrate,
    this.maxWidth,
    this.maxHeight,
    this.unmirrored = false,
  });

  /// The most frames a second. By default, every frame of the camera.
  final double? fps;

  /// In bits a second.
  final int? bitrate;

  /// A larger picture is scaled down, in the same shape.
  final int? maxWidth, maxHeight;

  /// Undoes `CameraOptions.mirror`, so that print reads the right way.
  final bool unmirrored;

  Map<String, Object?> toWire() => {
    'fps': fps,
    'videoBitrate': bitrate,
    'maxWidth': maxWidth,
    'maxHeight': maxHeight,
    if (unmirrored) 'mirror': false,
  };
}

/// Why a recording has ended.
enum RecordingEnd {
  stopped,
  maxDuration,
  cameraStopped,
  cameraLost,
  diskFull,
  daemonLost,
  failed,
}

/// An MP4 that is finished. Whatever its [end], it plays up to its last two seconds.
final class RecordedVideo {
  RecordedVideo.fromWire(String path, Object? map) : this._(path, WireMap(map));

  RecordedVideo._(this.path, WireMap map)
    : end = map.choice('reason', RecordingEnd.values) ?? RecordingEnd.failed,
      message = map.get('message'),
      duration = switch (map.get<int?>('durationMs')) {
        final milliseconds? => Duration(milliseconds: milliseconds),
        null => null,
      };

  final String path;
  final RecordingEnd end;

  /// For people: what went wrong, if anything did.
  final String? message;

  /// Null after [RecordingEnd.daemonLost].
  final Duration? duration;
}

/// A video that is being recorded. Once it has ended, its methods change nothing.
abstract interface class Recording {
  String get path;

  /// Completes however the recording ends, and never with an error.
  Future<RecordedVideo> get ended;

  /// The time until [resume] is left out of the video, and the microphone is closed for it.
  Future<void> pause();
  Future<void> resume();

  /// Completes as [ended] does.
  Future<RecordedVideo> stop();
}
