/// A size and rate that a camera offers. [format] is a V4L2 four-character code, or `file`.
typedef CameraMode = ({String format, int width, int height, double? fps});

/// Which way a camera looks. One that does not say, such as most USB cameras, is [external].
enum Facing { front, back, external }

/// A camera that the daemon knows.
final class CameraInfo {
  CameraInfo.fromWire(Map<Object?, Object?> map)
    : id = map['id'] as String,
      path = map['path'] as String,
      name = map['name'] as String,
      facing = Facing.values.asNameMap()[map['facing']] ?? Facing.external,
      isInfrared = map['infrared'] == true,
      modes = List.unmodifiable([
        for (final mode in map['modes'] as List<Object?>)
          _mode(mode as Map<Object?, Object?>),
      ]),
      error = map['error'] as String?;

  static List<CameraInfo> listFromWire(Object? list) => [
    for (final map in list as List<Object?>)
      CameraInfo.fromWire(map as Map<Object?, Object?>),
  ];

  static CameraMode _mode(Map<Object?, Object?> map) => (
    format: map['format'] as String,
    width: map['width'] as int,
    height: map['height'] as int,
    fps: map['fps'] as double?,
  );

  /// What `CameraOptions.device` takes. It survives replugging and renumbering.
  final String id;
  final String path;
  final String name;
  final Facing facing;

  /// Whether it is a laptop's face-unlock sensor, which cannot see a screen.
  final bool isInfrared;
  final List<CameraMode> modes;

  /// Why the camera cannot be used, if it cannot.
  final String? error;
}
