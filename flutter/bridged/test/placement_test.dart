import 'dart:math';

import 'package:bridged/src/core/placement.dart';
import 'package:flutter_test/flutter_test.dart';

/// Places a 400×200 preview.
Placement _place(
  PreviewFit fit,
  double width,
  double height, [
  double x = 0,
  double y = 0,
]) => Placement(
  (textureId: 1, width: 400, height: 200),
  viewWidth: width,
  viewHeight: height,
  fit: fit,
  alignX: x,
  alignY: y,
);

List<double> _rectangle(Placement place) => [
  place.left,
  place.top,
  place.width,
  place.height,
];

void main() {
  // In a small square view, then in a large wide one.
  const expected = {
    PreviewFit.fill: ([0, 0, 100, 100], [0, 0, 1200, 400]),
    PreviewFit.contain: ([0, 25, 100, 50], [200, 0, 800, 400]),
    PreviewFit.cover: ([-50, 0, 200, 100], [0, -100, 1200, 600]),
    PreviewFit.fitWidth: ([0, 25, 100, 50], [0, -100, 1200, 600]),
    PreviewFit.fitHeight: ([-50, 0, 200, 100], [200, 0, 800, 400]),
    PreviewFit.none: ([-150, -50, 400, 200], [400, 100, 400, 200]),
    PreviewFit.scaleDown: ([0, 25, 100, 50], [400, 100, 400, 200]),
  };
  for (final fit in PreviewFit.values) {
    test('${fit.name} places the texture, and its points with it', () {
      final (small, large) = expected[fit]!;
      expect(_rectangle(_place(fit, 100, 100)), small);
      final place = _place(fit, 1200, 400);
      expect(_rectangle(place), large);
      expect(
        place.toView(const Point(100, 150)),
        Point(large[0] + large[2] / 4, large[1] + large[3] * 3 / 4),
      );
    });
  }

  test('alignment moves spare room and cropping alike', () {
    expect(_rectangle(_place(PreviewFit.contain, 100, 100, -1, 1)), [
      0,
      50,
      100,
      50,
    ]);
    expect(_rectangle(_place(PreviewFit.cover, 100, 100, 1, -1)), [
      -100,
      0,
      200,
      100,
    ]);
    expect(_rectangle(_place(PreviewFit.none, 100, 100, -1, 0.5)), [
      0,
      -75,
      400,
      200,
    ]);
  });
}
