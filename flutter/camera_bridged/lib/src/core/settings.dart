import 'package:bridged/core.dart';

/// Values of `ResolutionPreset`, name for name, each with its size in landscape.
enum Preset {
  low((width: 320, height: 240)),
  medium((width: 640, height: 480)),
  high((width: 1280, height: 720)),
  veryHigh((width: 1920, height: 1080)),
  ultraHigh((width: 3840, height: 2160)),
  max(null);

  const Preset(this.size);

  final PixelSize? size;
}

/// The parts of a `MediaSettings`. As on phones, a rate that is out of reach gives the nearest.
final class Settings {
  const Settings({
    this.preset = Preset.max,
    this.fps,
    this.videoBitrate,
    this.audioBitrate,
    this.hasAudio = false,
  });

  final Preset preset;
  final int? fps, videoBitrate, audioBitrate;
  final bool hasAudio;

  // The ranges here are those of protocol.md.
  double? get _fps => fps?.clamp(1, 1000).toDouble();
  int? get allowedAudioBitrate => audioBitrate?.clamp(8000, 320000);

  CameraOptions optionsFor(CameraInfo camera) {
    final size = preset.size ?? _largestMode(camera);
    return CameraOptions(
      device: camera.id,
      width: size?.width,
      height: size?.height,
      fps: _fps,
    );
  }

  VideoOptions videoWithin(PixelSize? limit) => VideoOptions(
    fps: _fps,
    bitrate: videoBitrate?.clamp(10000, 200000000),
    maxWidth: limit?.width,
    maxHeight: limit?.height,
  );

  /// What frames of [size] must be scaled down to, or null if they fit the
  /// preset. A camera may lack a mode that small, or another app may have chosen it.
  PixelSize? limitFor(PixelSize size) {
    var room = preset.size;
    if (room == null) return null;
    if (size.height > size.width) {
      room = (width: room.height, height: room.width);
    }
    final fits = size.width <= room.width && size.height <= room.height;
    return fits ? null : room;
  }

  static PixelSize? _largestMode(CameraInfo camera) {
    if (camera.modes.isEmpty) return null;
    final largest = camera.modes.reduce(
      (a, b) => b.width * b.height > a.width * a.height ? b : a,
    );
    return (width: largest.width, height: largest.height);
  }
}
