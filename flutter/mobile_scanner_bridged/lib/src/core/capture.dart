import 'dart:typed_data';

import 'package:bridged/core.dart';

import 'format_filter.dart';
import 'native_content.dart';

/// The parts of a `BarcodeCapture`. The size of a picture file is not known, and is 0.
final class Capture {
  Capture(
    Iterable<Barcode> found,
    FormatFilter filter, {
    this.width = 0,
    this.height = 0,
    this.image,
  }) : barcodes = [
         for (final barcode in found)
           if (filter.numberOf(barcode) case final format?)
             _nativeBarcode(barcode, format),
       ];

  /// As `Barcode.fromNative` takes them.
  final List<Map<String, Object?>> barcodes;
  final double width, height;
  final Uint8List? image;

  /// The event as a phone sends it, which apps see as `BarcodeCapture.raw`.
  Map<String, Object?> toNative() => {
    'name': 'barcode',
    'data': barcodes,
    'image': {'bytes': image, 'width': width, 'height': height},
  };
}

/// As on phones, a Codabar's has its start and stop letters.
String rawValue(Barcode barcode) => switch (barcode.startStop?.split('')) {
  [final start, final stop] => '$start${barcode.text}$stop',
  _ => barcode.text,
};

/// What makes two codes the same to an app.
String identityOf(Barcode barcode) =>
    '${barcode.format.name} ${rawValue(barcode)}';

// Coordinates and sizes are cast to double, so an int would throw.
Map<String, Object?> _nativeBarcode(Barcode barcode, int format) {
  final [topLeft, topRight, _, bottomLeft] = barcode.corners;
  return {
    'format': format,
    'rawValue': rawValue(barcode),
    'rawBytes': barcode.bytes,
    'displayValue': displayValue(barcode.content) ?? barcode.text,
    'corners': [
      for (final corner in barcode.corners)
        {'x': corner.x.toDouble(), 'y': corner.y.toDouble()},
    ],
    'size': {
      'width': topLeft.distanceTo(topRight),
      'height': topLeft.distanceTo(bottomLeft),
    },
    ...nativeContent(barcode.content),
  };
}
