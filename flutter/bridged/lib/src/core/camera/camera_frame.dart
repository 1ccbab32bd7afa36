import 'dart:typed_data';

import '../wire_map.dart';
import 'camera_picture.dart';

/// How a frame's bytes are laid out. YUV is full-range BT.601, with even sides.
enum FrameFormat {
  rgba,
  bgra,

  /// Three planes: Y, and then U and V at half the width and height.
  yuv420,

  /// One plane: the rows of Y, and then half as many of V and U in turn.
  nv21,
  jpeg,
}

/// Rows of samples, top row first and with no padding. A JPEG has no rows, and so 0 bytes in each.
typedef FramePlane =
    ({
      Uint8List bytes,
      int width,
      int height,
      int bytesPerRow,
      int? bytesPerPixel,
    });

/// One frame of the camera, turned as the preview is.
final class CameraFrame {
  CameraFrame.fromWire(FrameFormat format, Object? map)
    : this._(format, WireMap(map));

  CameraFrame._(this.format, WireMap map)
    : bytes = map.get('bytes'),
      width = map.get('width'),
      height = map.get('height'),
      number = map.get('frame'),
      timestamp = Duration(microseconds: map.get('timestamp'));

  CameraFrame.ofPicture(CameraPicture picture)
    : format = FrameFormat.jpeg,
      bytes = picture.bytes,
      width = picture.width,
      height = picture.height,
      number = picture.frame,
      timestamp = null;

  final FrameFormat format;

  /// All the [planes], one after another.
  final Uint8List bytes;
  final int width, height;

  /// It counts from the camera's opening, so a gap shows skipped frames.
  final int number;

  /// The capture time on `CLOCK_MONOTONIC`. A JPEG has none.
  final Duration? timestamp;

  List<FramePlane> get planes {
    final lumaBytes = width * height;
    final chromaBytes = lumaBytes ~/ 4;
    return switch (format) {
      FrameFormat.rgba || FrameFormat.bgra => [_plane(bytes, bytesPerPixel: 4)],
      FrameFormat.nv21 => [_plane(bytes)],
      FrameFormat.jpeg => [_plane(bytes, bytesPerPixel: null)],
      FrameFormat.yuv420 => [
        _plane(_part(0, lumaBytes)),
        _plane(_part(lumaBytes, chromaBytes), subsampling: 2),
        _plane(_part(lumaBytes + chromaBytes, chromaBytes), subsampling: 2),
      ],
    };
  }

  Uint8List _part(int start, int length) =>
      Uint8List.sublistView(bytes, start, start + length);

  FramePlane _plane(
    Uint8List bytes, {
    int? bytesPerPixel = 1,
    int subsampling = 1,
  }) => (
    bytes: bytes,
    width: width ~/ subsampling,
    height: height ~/ subsampling,
    bytesPerRow: width ~/ subsampling * (bytesPerPixel ?? 0),
    bytesPerPixel: bytesPerPixel,
  );
}
