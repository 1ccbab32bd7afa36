import 'package:flutter/widgets.dart';

import '../core/barcode.dart';
import '../core/hand_scanner/hand_scanner_options.dart';
import '../core/scanner_exception.dart';
import 'app_keyboard.dart';
import 'on_stage.dart';

/// Gives the codes of a hand scanner that acts as a keyboard, and keeps its keys
/// from text fields, buttons and shortcuts. A person's keys work as ever.
///
/// It listens to the whole window, wherever the focus is, unless another page
/// covers it. Of several, the one that began to listen last gets the codes.
class HandScannerListener extends StatefulWidget {
  const HandScannerListener({
    super.key,
    required this.onScan,
    this.onError,
    this.options = const HandScannerOptions(),
    this.enabled = true,
    required this.child,
  });

  final ValueChanged<Barcode> onScan;

  /// Gets each scan that gave no code. By default, `FlutterError.onError` does.
  final ValueChanged<ScannerException>? onError;
  final HandScannerOptions options;

  /// Turn it off where a password manager or a security key may type.
  final bool enabled;
  final Widget child;

  @override
  State<HandScannerListener> createState() => _HandScannerListenerState();
}

class _HandScannerListenerState extends State<HandScannerListener>
    implements ScanReceiver {
  @override
  HandScannerOptions get options => widget.options;

  @override
  void onScan(Barcode barcode) => widget.onScan(barcode);

  @override
  void onError(ScannerException error) {
    if (widget.onError case final onError?) return onError(error);
    FlutterError.reportError(
      FlutterErrorDetails(exception: error, library: 'bridged'),
    );
  }

  @override
  void didChangeDependencies() {
    super.didChangeDependencies();
    _updateListening();
  }

  @override
  void didUpdateWidget(HandScannerListener old) {
    super.didUpdateWidget(old);
    _updateListening();
  }

  @override
  void dispose() {
    appKeyboard.remove(this);
    super.dispose();
  }

  void _updateListening() {
    if (isOnStage(context) && widget.enabled) {
      appKeyboard.add(this);
    } else {
      appKeyboard.remove(this);
    }
  }

  @override
  Widget build(BuildContext context) => widget.child;
}
