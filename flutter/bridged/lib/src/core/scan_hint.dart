import 'dart:math';

import 'barcode.dart';
import 'wire_map.dart';

/// Why a likely code stays unread.
enum HintReason {
  blurred,
  tooSmall,
  glare,
  dark,
  cutOff,
  damaged,

  /// Newer than this package.
  unknown,
}

/// Something that looks like a code, but does not read.
final class ScanHint {
  const ScanHint(this.reason, this.corners);

  static List<ScanHint> listFromWire(Object? list) => List.unmodifiable([
    for (final map in (list as List<Object?>).cast<Map<Object?, Object?>>())
      ScanHint(
        WireMap(map).choice('reason', HintReason.values) ?? HintReason.unknown,
        WireMap(map).corners(),
      ),
  ]);

  final HintReason reason;

  /// In pixels of the texture, as [Barcode.corners] are.
  final List<Point<int>> corners;

  @override
  String toString() => reason.name;
}
