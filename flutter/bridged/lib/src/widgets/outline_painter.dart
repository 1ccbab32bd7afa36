import 'package:flutter/rendering.dart';

import '../core/outlines.dart';
import '../core/placement.dart';

/// Draws a line round each barcode.
final class OutlinePainter extends CustomPainter {
  const OutlinePainter(this.outlines, this.placement, this.color);

  final List<Outline> outlines;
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
    for (final outline in outlines) {
      final corners = [
        for (final point in outline.map(placement.toView))
          Offset(point.x, point.y),
      ];
      canvas.drawPath(Path()..addPolygon(corners, true), pen);
    }
  }

  @override
  bool shouldRepaint(OutlinePainter old) =>
      old.outlines != outlines ||
      old.placement != placement ||
      old.color != color;
}
