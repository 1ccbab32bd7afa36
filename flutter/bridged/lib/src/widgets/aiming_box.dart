import 'dart:math';

import 'package:flutter/widgets.dart';

/// The part of a view in which codes count, in the view's logical pixels.
@immutable
final class AimingBox {
  /// [rect] is measured from the view's top left corner.
  const AimingBox(Rect rect) : _rect = rect, _size = null;

  /// In the middle of the view, and smaller than [size] if that does not fit.
  const AimingBox.centered([Size size = const Size.square(320)])
    : _rect = null,
      _size = size;

  /// Leaves a margin, so that the box can be told from the view.
  static const double _largestShare = 0.85;

  final Rect? _rect;
  final Size? _size;

  /// Where the box lies in a view of this size.
  Rect resolve(Size view) {
    final size = _size;
    if (size == null) return _rect!;
    final room = min(view.width / size.width, view.height / size.height);
    return Alignment.center.inscribe(
      size * min(1, _largestShare * room),
      Offset.zero & view,
    );
  }
}
