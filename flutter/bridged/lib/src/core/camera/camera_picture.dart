import 'dart:typed_data';

import '../wire_map.dart';

/// One frame of the camera, as the preview shows it.
final class CameraPicture {
  CameraPicture.fromWire(Object? map) : this._(WireMap(map));

  CameraPicture._(WireMap map)
    : bytes = map.get('bytes'),
      width = map.get('width'),
      height = map.get('height'),
      frame = map.get('frame');

  /// A JPEG file.
  final Uint8List bytes;
  final int width, height;

  /// The frame's number, as in `Barcode.frame`.
  final int frame;
}
