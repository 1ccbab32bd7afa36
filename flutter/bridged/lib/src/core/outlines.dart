import 'dart:async';

import 'barcode.dart';
import 'options.dart';
import 'scan_hint.dart';
import 'scanner.dart';
import 'scanner_state.dart';
import 'tracked_item.dart';

/// Follows a scanner, and keeps the codes that a view should outline, the items that
/// it should mark and the hints that it should give.
final class Outlines {
  /// [onChange] is called when the outlines or the scanner's state change.
  Outlines(
    this._scanner, {
    required this.onChange,
    this.linger = const Duration(milliseconds: 400),
  }) : _preview = _scanner.state.preview,
       _items = _scanner.items,
       _isStale = !_scanner.isScanning {
    _subscriptions = [
      _scanner.states.listen(_follow),
      _scanner.scanningChanges.listen(_followScanning),
      _scanner.barcodes.listen(_showCodes),
      _scanner.itemChanges.listen(_showItems),
      _scanner.hints.listen(_advise),
    ];
  }

  final void Function() onChange;

  /// How long the outlines stay once scanning is off, so that people see what was read.
  final Duration linger;
  final Scanner _scanner;
  late final List<StreamSubscription<void>> _subscriptions;
  Preview? _preview;

  /// Of the last scan, in continuous mode.
  List<TrackedItem> _codes = const [];
  List<TrackedItem> _items;
  List<ScanHint> _hints = const [];
  Timer? _expiry;
  bool _isStale;

  /// The codes that the last scan has read.
  List<TrackedItem> get outlines =>
      _shown(_isOnce ? _items : _codes, {TrackedItemState.visible});

  /// The items in view, also those that are covered or blurred for the moment.
  List<TrackedItem> get items => _shown(_items, {
    TrackedItemState.visible,
    TrackedItemState.hidden,
    TrackedItemState.unknown,
  });
  List<ScanHint> get hints => _hints;

  bool get _isOnce => _scanner.scanOptions.report == ReportMode.once;

  void dispose() {
    _expiry?.cancel();
    for (final subscription in _subscriptions) {
      unawaited(subscription.cancel());
    }
  }

  void _follow(ScannerState state) {
    // Corners are in pixels of the frames that they were found in.
    final isResized = _preview != null && _preview != state.preview;
    if (isResized) _items = const [];
    // The next scan gives codes again, whereas items stand until they change.
    if (isResized || state.status != ScannerStatus.running) _codes = const [];
    _preview = state.preview;
    onChange();
  }

  void _followScanning(bool isOn) {
    _expiry?.cancel();
    if (isOn) {
      _isStale = false;
    } else {
      _expiry = Timer(linger, _expire);
    }
    onChange();
  }

  void _expire() {
    _isStale = true;
    _codes = const [];
    onChange();
  }

  List<TrackedItem> _shown(
    List<TrackedItem> all,
    Set<TrackedItemState> states,
  ) {
    if (_isStale || _scanner.state.status != ScannerStatus.running) {
      return const [];
    }
    return all.where((item) => states.contains(item.state)).toList();
  }

  void _showCodes(List<Barcode> found) {
    if (_isOnce) return;
    _codes = [
      for (final code in found)
        TrackedItem(code, TrackedItemState.visible, code.corners),
    ];
    onChange();
  }

  void _showItems(List<TrackedItem> items) {
    _items = items;
    onChange();
  }

  void _advise(List<ScanHint> hints) {
    _hints = hints;
    onChange();
  }
}
