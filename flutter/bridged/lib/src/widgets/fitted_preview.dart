import 'package:flutter/widgets.dart';

import '../core/placement.dart';
import 'aiming_box_painter.dart';
import 'outline_painter.dart';

/// The texture, the aiming box, the outlines and the app's widgets, clipped to [size].
final class FittedPreview extends StatelessWidget {
  const FittedPreview({
    super.key,
    required this.size,
    required this.textureId,
    required this.placement,
    required this.outlines,
    required this.aimingBox,
    required this.itemLayer,
  });

  final Size size;
  final int textureId;
  final Placement placement;
  final List<StyledOutline> outlines;
  final Rect? aimingBox;
  final Widget? itemLayer;

  @override
  Widget build(BuildContext context) => ClipRect(
    child: SizedBox.fromSize(
      size: size,
      child: Stack(
        alignment: Alignment.topLeft,
        fit: StackFit.expand,
        children: [
          Positioned(
            left: placement.left,
            top: placement.top,
            width: placement.width,
            height: placement.height,
            child: Texture(textureId: textureId),
          ),
          CustomPaint(
            painter: aimingBox == null ? null : AimingBoxPainter(aimingBox!),
            foregroundPainter: OutlinePainter(outlines, placement),
          ),
          if (itemLayer case final layer?) layer,
        ],
      ),
    ),
  );
}
