import 'package:flutter/widgets.dart';

import '../core/outlines.dart';
import '../core/placement.dart';
import 'aiming_box_painter.dart';
import 'outline_painter.dart';

/// The texture, its outlines and the aiming box, clipped to [size].
final class FittedPreview extends StatelessWidget {
  const FittedPreview({
    super.key,
    required this.size,
    required this.textureId,
    required this.placement,
    required this.outlines,
    required this.outlineColor,
    required this.aimingBox,
  });

  final Size size;
  final int textureId;
  final Placement placement;
  final List<Outline> outlines;
  final Color outlineColor;
  final Rect? aimingBox;

  @override
  Widget build(BuildContext context) => ClipRect(
    child: CustomPaint(
      foregroundPainter: OutlinePainter(outlines, placement, outlineColor),
      child: SizedBox.fromSize(
        size: size,
        child: Stack(
          alignment: Alignment.topLeft,
          children: [
            Positioned(
              left: placement.left,
              top: placement.top,
              width: placement.width,
              height: placement.height,
              child: Texture(textureId: textureId),
            ),
            if (aimingBox case final box?)
              CustomPaint(size: size, painter: AimingBoxPainter(box)),
          ],
        ),
      ),
    ),
  );
}
