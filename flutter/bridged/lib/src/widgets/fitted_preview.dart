import 'package:flutter/widgets.dart';

import '../core/barcode.dart';
import '../core/placement.dart';
import '../core/scanner_state.dart';
import 'outline_painter.dart';

/// The texture and its outlines, fitted to the space given and clipped to it.
final class FittedPreview extends StatelessWidget {
  const FittedPreview({
    super.key,
    required this.preview,
    required this.barcodes,
    required this.fit,
    required this.alignment,
    required this.outlineColor,
  });

  final Preview preview;
  final List<Barcode> barcodes;
  final BoxFit fit;
  final Alignment alignment;
  final Color outlineColor;

  @override
  Widget build(BuildContext context) => LayoutBuilder(
    builder: (context, constraints) {
      final size = _size(constraints);
      final placement = Placement(
        preview,
        viewWidth: size.width,
        viewHeight: size.height,
        fit: PreviewFit.values.byName(fit.name),
        alignX: alignment.x,
        alignY: alignment.y,
      );
      return ClipRect(
        child: CustomPaint(
          foregroundPainter: OutlinePainter(barcodes, placement, outlineColor),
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
                  child: Texture(textureId: preview.textureId),
                ),
              ],
            ),
          ),
        ),
      );
    },
  );

  /// All the space there is; where that has no end, as in a list, the preview's own shape.
  Size _size(BoxConstraints constraints) =>
      constraints.biggest.isFinite
          ? constraints.biggest
          : constraints.constrainSizeAndAttemptToPreserveAspectRatio(
            Size(preview.width.toDouble(), preview.height.toDouble()),
          );
}
