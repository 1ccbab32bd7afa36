import 'dart:async';

import 'package:bridged/core.dart';

import 'capture.dart';
import 'pacer.dart';
import 'start_request.dart';

/// Turns one run's barcodes into captures, from [open] until [dispose].
final class Detections {
  Detections(
    this._scanner,
    this._request, {
    required this.window,
    required this.onCapture,
    required this.onError,
  }) : _pacer = Pacer(_request.speed, _request.timeout) {
    _subscriptions.add(_scanner.barcodes.listen(_receive));
  }

  final ScanWindow? Function() window;
  final void Function(Capture) onCapture;
  final void Function(ScannerException) onError;
  final Scanner _scanner;
  final StartRequest _request;
  final Pacer _pacer;
  final List<StreamSubscription<void>> _subscriptions = [];
  bool _isOpen = false, _isDisposed = false;

  /// The codes of the last frame before [open].
  List<Barcode> _early = const [];

  /// The codes of each capture that waits for its picture, oldest first.
  final List<List<Barcode>> _awaited = [];
  Future<void> _lastCapture = Future.value();

  /// Begins to report, with the newest frame.
  void open() {
    if (_isDisposed) return;
    _isOpen = true;
    _subscriptions.add(_scanner.errors.listen(onError));
    if (_scanner.state.error case final error?) onError(error);
    _receive(_early);
  }

  void dispose() {
    _isDisposed = true;
    for (final subscription in _subscriptions) {
      unawaited(subscription.cancel());
    }
  }

  void _receive(List<Barcode> all) {
    if (!_isOpen) {
      _early = all;
      return;
    }
    final preview = _scanner.state.preview;
    if (preview == null) return;
    final found = all.where((barcode) => _isWanted(barcode, preview)).toList();
    // Phones send no empty captures, and apps take `barcodes.first`.
    if (found.isEmpty || !_pacer.admits(found) || _areAwaited(found)) return;
    _pacer.noteReport(found);
    if (!_request.returnsImage) return _report(found, preview, null);
    _awaited.add(found);
    // Asked for at once, while the daemon still has the frame.
    final picture = _photograph(found.first);
    _lastCapture = _lastCapture.then((_) async {
      _report(found, preview, await picture);
      _awaited.remove(found);
    });
  }

  /// Pictures may be slower than frames, so a frame that adds no code to them is passed over.
  bool _areAwaited(List<Barcode> found) =>
      _request.speed != Speed.noDuplicates &&
      _awaited
          .expand((codes) => codes)
          .map(identityOf)
          .toSet()
          .containsAll(found.map(identityOf));

  /// A code is reported even if it has no picture.
  Future<CameraPicture?> _photograph(Barcode barcode) async {
    try {
      return await _scanner.takePicture(of: barcode);
    } on ScannerException catch (error) {
      if (!_isDisposed) onError(error);
      return null;
    }
  }

  void _report(List<Barcode> found, Preview preview, CameraPicture? picture) {
    if (_isDisposed) return;
    onCapture(
      Capture(
        found,
        _request.filter,
        width: preview.width.toDouble(),
        height: preview.height.toDouble(),
        image: picture?.bytes,
      ),
    );
  }

  /// The daemon has the window too, but hears of it late, and cannot be given an empty one.
  bool _isWanted(Barcode barcode, Preview preview) {
    if (_request.filter.numberOf(barcode) == null) return false;
    final window = this.window();
    if (window == null) return true;
    final sum = barcode.corners.reduce((a, b) => a + b);
    final x = sum.x / 4 / preview.width, y = sum.y / 4 / preview.height;
    return window.left <= x &&
        x < window.right &&
        window.top <= y &&
        y < window.bottom;
  }
}
