part of 'camera.dart';

/// The photos, frames and videos of a [Camera]. Each call waits for a start that is under way.
mixin _Capturing {
  ScannerState get state;
  Stream<ScannerState> get states;
  PixelSize? get previewLimit;

  /// The channel that runs the camera, or that did and has run no other since.
  CameraChannel? get _ownChannel;

  /// Null unless a start is under way.
  Future<void>? get _opening;

  /// A JPEG of the newest frame, or null if there is none. While paused, that
  /// is the frame of the pause.
  ///
  /// [unmirrored] undoes [CameraOptions.mirror], so that print reads the right
  /// way. [quality] runs from 1 to 100.
  Future<CameraPicture?> takePicture({
    bool unmirrored = false,
    int? maxWidth,
    int? maxHeight,
    int? quality,
  }) => photograph(
    unmirrored: unmirrored,
    maxWidth: maxWidth,
    maxHeight: maxHeight,
    quality: quality,
  );

  /// As [takePicture]. [frame] and [timestamp] name one that the daemon has kept.
  @protected
  Future<CameraPicture?> photograph({
    int? frame,
    Duration? timestamp,
    required bool unmirrored,
    required int? maxWidth,
    required int? maxHeight,
    required int? quality,
  }) async {
    if (_opening case final opening?) await opening;
    final channel = _ownChannel;
    final hasFrame = frame != null || state.preview != null;
    if (channel == null || !hasFrame) return null;
    final picture = await channel.transport.invoke('takePicture', {
      if (frame != null) 'frame': frame,
      // Each opening of a camera numbers its frames afresh.
      if (timestamp != null) 'timestamp': timestamp.inMicroseconds,
      if (unmirrored) 'mirror': false,
      if (maxWidth != null) 'maxWidth': maxWidth,
      if (maxHeight != null) 'maxHeight': maxHeight,
      if (quality != null) 'quality': quality,
    });
    return picture == null ? null : CameraPicture.fromWire(picture);
  }

  /// The frames, no larger than [previewLimit], whenever the camera runs.
  ///
  /// A listener that is busy or paused skips frames, and none queue up for it.
  Stream<CameraFrame> frames(FrameFormat format) => pumpFrames(
    changes: states,
    isRunning: () => state.status == ScannerStatus.running,
    fetch: (last) => _nextFrame(format, last),
  );

  /// Records an MP4 into a new file at [path], and completes once that has begun.
  ///
  /// [audio] adds the default microphone. With [overwrite], a file that is there
  /// already is replaced once the recording has begun.
  Future<Recording> startRecording(
    String path, {
    VideoOptions video = const VideoOptions(),
    bool audio = false,
    int? audioBitrate,
    Duration? maxDuration,
    bool overwrite = false,
  }) async => (await _recorder()).start(path, overwrite: overwrite, {
    ...video.toWire(),
    'audio': audio,
    'audioBitrate': audioBitrate,
    'maxDurationMs': maxDuration?.inMilliseconds,
  });

  /// Keeps the last [span] of video in the daemon's memory, for [saveRecent].
  /// That is 1 to 300 s, without sound. Null turns it off.
  ///
  /// The camera must be running. Keeping then goes on whenever it runs.
  Future<void> keepRecent(
    Duration? span, {
    VideoOptions video = const VideoOptions(),
  }) async {
    if (span == null) return _ownChannel?.recorder.stopKeeping();
    await (await _recorder()).keep(span, video);
  }

  /// Writes what [keepRecent] has kept, or the [last] of it, as an MP4 at [path].
  /// It also works once the camera has stopped or is lost.
  Future<RecordedVideo> saveRecent(
    String path, {
    Duration? last,
    bool overwrite = false,
  }) async =>
      (await _recorder()).saveRecent(path, last: last, overwrite: overwrite);

  Future<Recorder> _recorder() async {
    await _opening;
    return _ownChannel?.recorder ??
        (throw const ScannerException(
          ScannerErrorCode.wrongState,
          'The camera is not running. Start it first.',
        ));
  }

  Future<CameraFrame?> _nextFrame(FrameFormat format, CameraFrame? last) async {
    if (format == FrameFormat.jpeg) {
      final picture = await takePicture(
        maxWidth: previewLimit?.width,
        maxHeight: previewLimit?.height,
      );
      if (picture == null || picture.frame == last?.number) return null;
      return CameraFrame.ofPicture(picture);
    }
    final frame = await _ownChannel?.transport.invoke('nextFrame', {
      'format': format.name,
      'after': last?.timestamp?.inMicroseconds,
    });
    return frame == null ? null : CameraFrame.fromWire(format, frame);
  }
}
