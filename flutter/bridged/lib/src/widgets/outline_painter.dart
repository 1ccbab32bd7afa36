import 'package:flutter/rendering.dart';

import '../core/barcode.dart';
import '../core/placement.dart';

/// Draws a line round each barcode.
final class OutlinePainter extends CustomPainter {
  const OutlinePainter(this.barcodes, this.placement, this.color);

  final List<Barcode> barcodes;
  final Placement placement;
  final Color color;

  @override
  void paint(Canvas canvas, Size size) {
    final pen =
        Paint()
          ..color = color
          ..style = PaintingStyle.stroke
          ..strokeJoin = StrokeJoin.round
          ..strokeWidth = 3;
    for (final barcode in barcodes) {
      final corners = [
        for (final point in barcode.corners.map(placement.toView))
          Offset(point.x, point.y),
      ];
      canvas.drawPath(Path()..addPolygon(corners, true), pen);
    }
  }

  @override
  bool shouldRepaint(OutlinePainter old) =>
      old.barcodes != barcodes ||
      old.placement != placement ||
      old.color != color;
}
