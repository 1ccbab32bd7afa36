import 'dart:math';

import 'options.dart';
import 'scan_windows.dart';
import 'scanner_state.dart';

/// Flutter's `BoxFit`, name for name.
enum PreviewFit { fill, contain, cover, fitWidth, fitHeight, none, scaleDown }

/// Where a preview lies in a view. The texture and the outlines are both
/// drawn from one placement, so they cannot disagree.
final class Placement {
  /// [alignX] and [alignY] run from -1, left or top, to 1, right or bottom.
  factory Placement(
    Preview preview, {
    required double viewWidth,
    required double viewHeight,
    required PreviewFit fit,
    double alignX = 0,
    double alignY = 0,
  }) {
    final across = viewWidth / preview.width;
    final down = viewHeight / preview.height;
    final scaleX = switch (fit) {
      PreviewFit.fill || PreviewFit.fitWidth => across,
      PreviewFit.fitHeight => down,
      PreviewFit.contain => min(across, down),
      PreviewFit.cover => max(across, down),
      PreviewFit.none => 1.0,
      PreviewFit.scaleDown => min(1.0, min(across, down)),
    };
    final scaleY = fit == PreviewFit.fill ? down : scaleX;
    final width = preview.width * scaleX;
    final height = preview.height * scaleY;
    final left = (viewWidth - width) * (alignX + 1) / 2;
    final top = (viewHeight - height) * (alignY + 1) / 2;
    return Placement._(left, top, width, height, scaleX, scaleY);
  }

  const Placement._(
    this.left,
    this.top,
    this.width,
    this.height,
    this._scaleX,
    this._scaleY,
  );

  /// The whole texture's rectangle, which may reach outside the view.
  final double left, top, width, height;
  final double _scaleX, _scaleY;

  /// View pixels to a pixel of the texture, along the side that is enlarged more.
  double get scale => max(_scaleX, _scaleY);

  /// The part of the texture that lies under [part] of the view, if any does.
  ScanWindow? toWindow(Rectangle<double> part) => overlap(everywhere, (
    left: (part.left - left) / width,
    top: (part.top - top) / height,
    right: (part.right - left) / width,
    bottom: (part.bottom - top) / height,
  ));

  /// Where a point of the texture lies in the view.
  Point<double> toView(Point<int> pixel) =>
      Point(left + pixel.x * _scaleX, top + pixel.y * _scaleY);
}
