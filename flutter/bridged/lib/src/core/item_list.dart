import 'barcode.dart';
import 'feed.dart';
import 'tracked_item.dart';

/// Joins the places that the daemon gives to the barcodes that it has reported.
final class ItemList {
  final Feed<List<TrackedItem>> lists = Feed();
  final Feed<Barcode> gone = Feed();
  final Map<int, Barcode> _reported = {};
  List<TrackedItem> _current = const [];

  List<TrackedItem> get current => _current;

  void note(List<Barcode> found) {
    for (final barcode in found) {
      if (barcode.trackingId case final id?) _reported[id] = barcode;
    }
  }

  /// An item that [places] lacks has gone.
  void move(List<ItemPlace> places) {
    if (_reported.isEmpty) return;
    _current = List.unmodifiable([
      for (final place in places)
        if (_reported[place.trackingId] case final barcode?)
          TrackedItem(barcode, place.state, place.corners),
    ]);
    lists.update([_current]);
    final present = {for (final place in places) place.trackingId};
    final absent = _reported.keys.toSet().difference(present);
    gone.add(absent.map(_reported.remove).nonNulls.toList());
  }

  void clear() => move(const []);

  void close() {
    lists.close();
    gone.close();
  }
}
