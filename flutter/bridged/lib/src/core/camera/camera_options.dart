typedef PixelSize = ({int width, int height});

/// [size] scaled down to lie within [limit], and rounded as the daemon does.
PixelSize scaledToFit(PixelSize size, PixelSize? limit) {
  if (limit == null) return size;
  if (size.width <= limit.width && size.height <= limit.height) return size;
  final isWide = limit.width * size.height <= limit.height * size.width;
  final (to, from) =
      isWide ? (limit.width, size.width) : (limit.height, size.height);
  int scale(int side) => ((side * to + from ~/ 2) ~/ from).clamp(1, side);
  return (width: scale(size.width), height: scale(size.height));
}

/// Which camera to open, and how. Null leaves the choice to the daemon.
///
/// If another program already has the camera open through the daemon, only
/// [device] has an effect.
final class CameraOptions {
  const CameraOptions({
    this.device,
    this.width,
    this.height,
    this.fps,
    this.rotation,
    this.mirror,
  });

  /// A `CameraInfo.id`.
  final String? device;

  /// The size to ask for, before rotation. The camera takes its nearest.
  final int? width, height;
  final double? fps;

  /// 0, 90, 180 or 270, clockwise.
  final int? rotation;

  /// Whether to flip left and right, after the rotation.
  final bool? mirror;

  Map<String, Object?> toWire() => {
    'device': device,
    'width': width,
    'height': height,
    'fps': fps,
    'rotation': rotation,
    'mirror': mirror,
  }..removeWhere((_, value) => value == null);
}
