import 'dart:math';

import 'options.dart';

/// Holds no code's centre. The daemon takes no window that is quite empty.
const ScanWindow nowhere = (left: 0, top: 0, right: 0.0001, bottom: 0.0001);
const ScanWindow everywhere = (left: 0, top: 0, right: 1, bottom: 1);

ScanWindow enclose(ScanWindow a, ScanWindow b) => (
  left: min(a.left, b.left),
  top: min(a.top, b.top),
  right: max(a.right, b.right),
  bottom: max(a.bottom, b.bottom),
);

/// Null if they have no area in common.
ScanWindow? overlap(ScanWindow a, ScanWindow b) {
  final common = (
    left: max(a.left, b.left),
    top: max(a.top, b.top),
    right: min(a.right, b.right),
    bottom: min(a.bottom, b.bottom),
  );
  final hasArea = common.left < common.right && common.top < common.bottom;
  return hasArea ? common : null;
}

/// The part of an app's [window] that a view shows. A window that the daemon
/// would refuse is left as it is, so that the app hears of its mistake.
ScanWindow narrow(ScanWindow? window, ScanWindow shown) {
  if (window == null) return shown;
  if (overlap(window, everywhere) != window) return window;
  return overlap(window, shown) ?? nowhere;
}
