import 'dart:async';
import 'dart:math';

import 'barcode.dart';
import 'options.dart';
import 'scan_hint.dart';
import 'scanner.dart';
import 'scanner_state.dart';
import 'tracked_item.dart';

/// The four corners of a code, in pixels of the texture.
typedef Outline = List<Point<int>>;

/// Follows a scanner, and keeps the outlines that a view should draw and the hints
/// that it should give.
final class Outlines {
  /// [onChange] is called when the outlines or the scanner's state change.
  Outlines(
    this._scanner, {
    required this.onChange,
    this.linger = const Duration(milliseconds: 400),
  }) : _preview = _scanner.state.preview,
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
  List<Outline> _outlines = const [];
  List<ScanHint> _hints = const [];
  Timer? _expiry;
  bool _isStale;

  List<Outline> get outlines =>
      _isStale || _scanner.state.status != ScannerStatus.running
          ? const []
          : _outlines;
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
    if (_preview != null && _preview != state.preview) _outlines = const [];
    if (state.status != ScannerStatus.running) _dropCodes();
    _preview = state.preview;
    onChange();
  }

  void _followScanning(bool isOn) {
    _expiry?.cancel();
    if (!isOn) {
      _expiry = Timer(linger, _expire);
    } else if (_isStale) {
      _isStale = false;
      onChange();
    }
  }

  void _expire() {
    _isStale = true;
    _dropCodes();
    onChange();
  }

  /// The next scan gives codes again, whereas items stand until they change.
  void _dropCodes() {
    if (!_isOnce) _outlines = const [];
  }

  void _showCodes(List<Barcode> found) {
    if (!_isOnce) _show(found.map((barcode) => barcode.corners));
  }

  void _showItems(List<TrackedItem> items) {
    final visible = items.where(
      (item) => item.state == TrackedItemState.visible,
    );
    if (_isOnce) _show(visible.map((item) => item.corners));
  }

  void _show(Iterable<Outline> outlines) {
    _outlines = outlines.toList();
    onChange();
  }

  void _advise(List<ScanHint> hints) {
    _hints = hints;
    onChange();
  }
}
