import 'package:bridged/core.dart';

import 'format_filter.dart';

/// mobile_scanner's `DetectionSpeed`, in the order of its raw values.
enum Speed { noDuplicates, normal, unrestricted }

/// What an app asks of a start.
///
/// The lens type, `invertImage` and `autoZoom` are left out: a camera has one lens, inverted codes are
/// always read, and nothing zooms by itself.
final class StartRequest {
  /// Takes `StartOptions.toMap()`.
  StartRequest.fromNative(Map<String, Object?> map)
    : facing = switch (map['facing']) {
        0 => Facing.front,
        1 => Facing.back,
        _ => Facing.external,
      },
      resolution = switch (map['cameraResolution']) {
        // Phone apps often name an upright size, and cameras list theirs lying down.
        [final int a, final int b] when a > 0 && b > 0 =>
          a < b ? (width: b, height: a) : (width: a, height: b),
        _ => null,
      },
      filter = FormatFilter(map['formats'] as List<int>? ?? const []),
      speed = Speed.values[map['speed'] as int],
      timeout = Duration(milliseconds: map['timeout'] as int),
      returnsImage = map['returnImage'] == true,
      torch = map['torch'] == true,
      zoom = map['initialZoom'] as double?;

  final Facing facing;
  final ({int width, int height})? resolution;
  final FormatFilter filter;
  final Speed speed;

  /// The least time between two captures at [Speed.normal].
  final Duration timeout;
  final bool returnsImage, torch;
  final double? zoom;
}
