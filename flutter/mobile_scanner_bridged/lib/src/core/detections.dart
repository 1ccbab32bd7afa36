import 'dart:async';

import 'package:bridged/core.dart';

import 'capture.dart';
import 'pacer.dart';
import 'start_request.dart';

/// Turns one run's barcodes into captures, until [dispose].
final class Detections {
  Detections(
    this._scanner,
    this._request, {
    required this.window,
    required this.onCapture,
    required this.onError,
  }) : _pacer = Pacer(_request.speed, _request.timeout);

  final ScanWindow? Function() window;
  final void Function(Capture) onCapture;
  final void Function(ScannerException) onError;
  final Scanner _scanner;
  final StartRequest _request;
  final Pacer _pacer;
  final List<StreamSubscription<void>> _subscriptions = [];
  bool _isTakingPicture = false, _isDisposed = false;

  /// What came before is not missed for long: the daemon reports the codes in view with every scan.
  void listen() {
    if (_isDisposed) return;
    _subscriptions.addAll([
      _scanner.barcodes.listen(_receive),
      _scanner.errors.listen(onError),
    ]);
  }

  void dispose() {
    _isDisposed = true;
    _pacer.dispose();
    for (final subscription in _subscriptions) {
      unawaited(subscription.cancel());
    }
  }

  Future<void> _receive(List<Barcode> all) async {
    final preview = _scanner.state.preview;
    if (preview == null || _isTakingPicture) return;
    final found = all.where((barcode) => _isWanted(barcode, preview)).toList();
    // Phones send no empty captures, and apps take `barcodes.first`.
    if (found.isEmpty || !_pacer.admits(found)) return;
    CameraPicture? picture;
    if (_request.returnsImage) {
      try {
        _isTakingPicture = true;
        picture = await _scanner.takePicture(of: found.first);
        // The first scan can end before the first frame is here.
        if (picture == null) return;
      } on ScannerException catch (error) {
        if (!_isDisposed) onError(error);
      } finally {
        _isTakingPicture = false;
      }
    }
    if (_isDisposed) return;
    _pacer.noteReport(found);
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
