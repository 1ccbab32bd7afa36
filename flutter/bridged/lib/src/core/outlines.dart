import 'dart:async';

import 'barcode.dart';
import 'options.dart';
import 'scan_hint.dart';
import 'scanner.dart';
import 'scanner_state.dart';

/// Follows a scanner, and keeps the codes that a view should outline and the hints
/// that it should give.
final class Outlines {
  /// [onChange] is called when the outlines or the scanner's state change.
  Outlines(
    this._scanner, {
    required this.onChange,
    this.linger = const Duration(milliseconds: 400),
  }) : _preview = _scanner.state.preview {
    _subscriptions = [
      _scanner.states.listen(_follow),
      _scanner.barcodes.listen(_show),
      _scanner.hints.listen(_advise),
    ];
  }

  final void Function() onChange;

  /// How long a code that is reported once stays outlined: nothing says when it leaves.
  final Duration linger;
  final Scanner _scanner;
  late final List<StreamSubscription<void>> _subscriptions;
  Preview? _preview;
  List<Barcode> _barcodes = const [];
  List<ScanHint> _hints = const [];
  Timer? _expiry;

  List<Barcode> get barcodes => _barcodes;
  List<ScanHint> get hints => _hints;

  void dispose() {
    _expiry?.cancel();
    for (final subscription in _subscriptions) {
      unawaited(subscription.cancel());
    }
  }

  void _follow(ScannerState state) {
    // Corners are in pixels of the frames that they were found in.
    final isResized = _preview != null && _preview != state.preview;
    if (isResized || state.status != ScannerStatus.running) {
      _barcodes = const [];
    }
    _preview = state.preview;
    onChange();
  }

  void _show(List<Barcode> found) {
    _barcodes = found;
    _expiry?.cancel();
    if (found.isNotEmpty) _expiry = Timer(linger, _expire);
    onChange();
  }

  void _advise(List<ScanHint> hints) {
    _hints = hints;
    onChange();
  }

  void _expire() {
    final isOnce = _scanner.scanOptions.report == ReportMode.once;
    if (isOnce || !_scanner.isScanning) _show(const []);
  }
}
