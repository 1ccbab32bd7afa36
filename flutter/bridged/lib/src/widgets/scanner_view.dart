import 'package:flutter/widgets.dart';

import '../core/outlines.dart';
import '../core/scanner_exception.dart';
import 'error_notice.dart';
import 'fitted_preview.dart';
import 'scanner_controller.dart';

/// The camera's preview, with an outline round each barcode.
///
/// It runs the camera while it is in sight, and stops it while it is removed,
/// covered by another page, hidden in an `IndexedStack` or minimised.
class ScannerView extends StatefulWidget {
  const ScannerView({
    super.key,
    required this.controller,
    this.fit = BoxFit.contain,
    this.alignment = Alignment.center,
    this.outlineColor = const Color(0xFF00E676),
    this.errorBuilder,
  });

  final ScannerController controller;
  final BoxFit fit;
  final AlignmentGeometry alignment;
  final Color outlineColor;

  /// Replaces the "Scanning is not available" notice of a failed or lost camera.
  final Widget Function(BuildContext context, ScannerException error)?
  errorBuilder;

  @override
  State<ScannerView> createState() => _ScannerViewState();
}

class _ScannerViewState extends State<ScannerView> with WidgetsBindingObserver {
  late Outlines _outlines;
  bool _isOnStage = false;

  /// The controller that counts this view as a viewer.
  ScannerController? _viewed;

  @override
  void initState() {
    super.initState();
    _follow();
    WidgetsBinding.instance.addObserver(this);
  }

  @override
  void didChangeDependencies() {
    super.didChangeDependencies();
    // A navigator mutes the tickers of a covered page. Older Flutters lack TickerMode.valuesOf.
    // ignore: deprecated_member_use
    _isOnStage = TickerMode.of(context) && Visibility.of(context);
    _updateViewing();
  }

  @override
  void didUpdateWidget(ScannerView old) {
    super.didUpdateWidget(old);
    if (old.controller == widget.controller) return;
    _outlines.dispose();
    _follow();
    _updateViewing();
  }

  @override
  void didChangeAppLifecycleState(AppLifecycleState state) => _updateViewing();

  @override
  void dispose() {
    WidgetsBinding.instance.removeObserver(this);
    _outlines.dispose();
    _viewed?.removeViewer();
    super.dispose();
  }

  void _follow() =>
      _outlines = Outlines(widget.controller, onChange: () => setState(() {}));

  void _updateViewing() {
    final isMinimised = switch (WidgetsBinding.instance.lifecycleState) {
      AppLifecycleState.hidden || AppLifecycleState.paused => true,
      _ => false,
    };
    final wanted = _isOnStage && !isMinimised ? widget.controller : null;
    if (wanted == _viewed) return;
    _viewed?.removeViewer();
    _viewed = wanted?..addViewer();
  }

  @override
  Widget build(BuildContext context) {
    final state = widget.controller.state;
    return Stack(
      alignment: Alignment.center,
      fit: StackFit.passthrough,
      children: [
        if (state.preview case final preview?)
          FittedPreview(
            preview: preview,
            barcodes: _outlines.barcodes,
            fit: widget.fit,
            alignment: widget.alignment.resolve(
              Directionality.maybeOf(context),
            ),
            outlineColor: widget.outlineColor,
          )
        else
          const LimitedBox(maxWidth: 0, maxHeight: 0, child: SizedBox.expand()),
        if (state.error case final error?)
          widget.errorBuilder?.call(context, error) ?? ErrorNotice(error),
      ],
    );
  }
}
