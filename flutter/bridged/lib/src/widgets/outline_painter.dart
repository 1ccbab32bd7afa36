import 'package:flutter/rendering.dart';

import '../core/placement.dart';
import '../core/tracked_item.dart';
import 'outline_style.dart';

typedef StyledOutline = (TrackedItem, OutlineStyle);

/// Draws a line round each barcode.
final class OutlinePainter extends CustomPainter {
  const OutlinePainter(this.outlines, this.placement);

  final List<StyledOutline> outlines;
  final Placement placement;

  @override
  void paint(Canvas canvas, Size size) {
    for (final (item, style) in outlines) {
      final path = placement.pathOf(item);
      if (style.fill case final fill?) {
        canvas.drawPath(path, Paint()..color = fill);
      }
      if (style.width <= 0) continue;
      final pen =
          Paint()
            ..color = style.color
            ..style = PaintingStyle.stroke
            ..strokeJoin = StrokeJoin.round
            ..strokeWidth = style.width;
      canvas.drawPath(path, pen);
    }
  }

  @override
  bool shouldRepaint(OutlinePainter old) =>
      old.outlines != outlines || old.placement != placement;
}

extension ItemPath on Placement {
  /// The edge of [item] in the view.
  Path pathOf(TrackedItem item) =>
      Path()..addPolygon([
        for (final point in item.corners.map(toView)) Offset(point.x, point.y),
      ], true);
}
