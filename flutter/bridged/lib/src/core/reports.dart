import 'dart:async';
import 'dart:collection';

import 'barcode.dart';
import 'feed.dart';
import 'item_list.dart';
import 'tracked_item.dart';

/// Carries what the daemon reports to the app, from a start until a stop.
///
/// A report that is made only once may arrive just after scanning has gone off.
/// It is held until scanning is on again.
final class Reports {
  /// [onDelivery] gets each list that is not empty, as it goes to the app.
  Reports({required this.onDelivery});

  /// Bounds the memory of an app that never listens to [scans].
  static const int _unclaimedScans = 1000;

  final void Function(List<Barcode>) onDelivery;
  final Feed<List<Barcode>> lists = Feed();
  final Feed<Barcode> scans = Feed(backlog: _unclaimedScans);
  final ItemList items = ItemList();

  /// The daemon's record of what it has reported, which goes back with the next start.
  Object? memory;

  final Queue<void Function()> _held = Queue();
  bool _isOpen = false;

  /// Set until listeners have had the last report, since one may turn scanning off.
  bool _isSettling = false;

  /// Whether the app takes reports at present.
  set isOpen(bool isOpen) {
    if (isOpen == _isOpen) return;
    _isOpen = isOpen;
    if (!isOpen) scans.dropUpdates();
    // Not at once, as the caller may be in the middle of a start.
    if (isOpen && _held.isNotEmpty) _settle();
  }

  /// For codes that the daemon does not repeat.
  void addOnce(List<Barcode> found) => _enqueue(() {
    lists.add([found]);
    scans.add(found);
    _settle();
    onDelivery(found);
  });

  /// For a list that the next scan replaces.
  void addContinuous(List<Barcode> found) {
    if (!_isOpen) return;
    lists.update([found]);
    scans.update(found);
    if (found.isNotEmpty) onDelivery(found);
  }

  /// They wait their turn, so that an item neither shows nor goes before its report.
  void addPlaces(List<ItemPlace> places) => _enqueue(() => items.move(places));

  /// Drops the reports that no listener has been offered.
  void dropUndelivered() {
    _held.clear();
    scans.dropBacklog();
  }

  void close() {
    lists.close();
    scans.close();
    items.close();
  }

  void _enqueue(void Function() delivery) {
    _held.add(delivery);
    _deliver();
  }

  void _deliver() {
    while (_isOpen && !_isSettling && _held.isNotEmpty) {
      _held.removeFirst()();
    }
  }

  void _settle() {
    if (_isSettling) return;
    _isSettling = true;
    scheduleMicrotask(() {
      _isSettling = false;
      _deliver();
    });
  }
}
