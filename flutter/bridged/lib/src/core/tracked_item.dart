import 'dart:math';

import 'barcode.dart';
import 'wire_map.dart';

/// How the camera sees an item that has not gone.
enum TrackedItemState {
  /// It was read in the last scan.
  visible,

  /// It is in view, but covered, blurred or unread.
  hidden,

  /// It has left the view, and is the same item if it comes back.
  outside,

  /// Newer than this package.
  unknown,
}

/// A physical symbol that has been reported, and where it is now.
final class TrackedItem {
  const TrackedItem(this.barcode, this.state, this.corners);

  /// As it was last reported. Its `trackingId` names the item.
  final Barcode barcode;
  final TrackedItemState state;

  /// In pixels of the texture. Those of an item that is outside may lie beyond it.
  final List<Point<int>> corners;

  @override
  String toString() => '$barcode ${state.name}';
}

/// One entry of `onItems`.
final class ItemPlace {
  ItemPlace._(WireMap map)
    : trackingId = map.get('trackingId'),
      state =
          map.choice('state', TrackedItemState.values) ??
          TrackedItemState.unknown,
      corners = map.corners();

  static List<ItemPlace> listFromWire(Object? list) => [
    for (final map in list as List<Object?>) ItemPlace._(WireMap(map)),
  ];

  final int trackingId;
  final TrackedItemState state;
  final List<Point<int>> corners;
}
