import 'dart:math';

import 'package:flutter/widgets.dart';

/// The part of a view in which codes count.
@immutable
sealed class AimingBox {
  /// [rect] is in logical pixels, from the view's top left corner.
  const factory AimingBox(Rect rect) = _FixedBox;

  /// In the middle of the view, and smaller than [size] if that does not fit.
  const factory AimingBox.centered([Size size]) = _CenteredBox;

  /// Sized from the view, so that it suits every screen.
  ///
  /// It takes [widthFactor] and [heightFactor] of the view's sides, 0.7 by
  /// default. With an [aspectRatio], it is the largest box of that shape within those.
  const factory AimingBox.relative({
    double widthFactor,
    double heightFactor,
    double? aspectRatio,
    Alignment alignment,
  }) = _RelativeBox;

  /// Where the box lies in a view of this size.
  Rect resolve(Size view);
}

final class _FixedBox implements AimingBox {
  const _FixedBox(this.rect);

  final Rect rect;

  @override
  Rect resolve(Size view) => rect;
}

final class _CenteredBox implements AimingBox {
  const _CenteredBox([this.size = const Size.square(320)]);

  /// Leaves a margin, so that the box can be told from the view.
  static const double _largestShare = 0.85;

  final Size size;

  @override
  Rect resolve(Size view) {
    final room = min(view.width / size.width, view.height / size.height);
    return Alignment.center.inscribe(
      size * min(1, _largestShare * room),
      Offset.zero & view,
    );
  }
}

final class _RelativeBox implements AimingBox {
  const _RelativeBox({
    this.widthFactor = 0.7,
    this.heightFactor = 0.7,
    this.aspectRatio,
    this.alignment = Alignment.center,
  }) : assert(widthFactor > 0 && widthFactor <= 1),
       assert(heightFactor > 0 && heightFactor <= 1),
       assert(aspectRatio == null || aspectRatio > 0);

  final double widthFactor, heightFactor;
  final double? aspectRatio;
  final Alignment alignment;

  @override
  Rect resolve(Size view) {
    var size = Size(view.width * widthFactor, view.height * heightFactor);
    if (aspectRatio case final ratio?) {
      size = applyBoxFit(BoxFit.contain, Size(ratio, 1), size).destination;
    }
    return alignment.inscribe(size, Offset.zero & view);
  }
}
