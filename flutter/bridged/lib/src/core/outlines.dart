import 'dart:async';

import 'barcode.dart';
import 'options.dart';
import 'scanner.dart';
import 'scanner_state.dart';

/// Follows a scanner, and keeps the codes that a view should outline.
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
    ];
  }

  final void Function() onChange;

  /// How long a code that is reported once stays outlined: nothing says when it leaves.
  final Duration linger;
  final Scanner _scanner;
  late final List<StreamSubscription<void>> _subscriptions;
  Preview? _preview;
  List<Barcode> _barcodes = const [];
  Timer? _expiry;

  List<Barcode> get barcodes => _barcodes;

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

  void _expire() {
    if (_scanner.scanOptions.report == ReportMode.once) _show(const []);
  }
}
