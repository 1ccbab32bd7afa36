import 'dart:math';

import 'package:flutter/rendering.dart';

/// Dims all but [box], and marks its corners.
final class AimingBoxPainter extends CustomPainter {
  const AimingBoxPainter(this.box);

  static const Radius _rounding = Radius.circular(16);
  static const double _longestMark = 44;

  final Rect box;

  @override
  void paint(Canvas canvas, Size size) {
    final frame = RRect.fromRectAndRadius(box, _rounding);
    final outside =
        Path()
          ..fillType = PathFillType.evenOdd
          ..addRect(Offset.zero & size)
          ..addRRect(frame);
    canvas.drawPath(outside, Paint()..color = const Color(0x88000000));

    final pen =
        Paint()
          ..color = const Color(0xFFFFFFFF)
          ..style = PaintingStyle.stroke
          ..strokeWidth = 4;
    final mark = min(_longestMark, box.shortestSide / 3);
    final corners = [
      box.topLeft,
      box.topRight,
      box.bottomRight,
      box.bottomLeft,
    ];
    for (final corner in corners) {
      canvas
        ..save()
        ..clipRect(Rect.fromCircle(center: corner, radius: mark))
        ..drawRRect(frame, pen)
        ..restore();
    }
  }

  @override
  bool shouldRepaint(AimingBoxPainter old) => old.box != box;
}
