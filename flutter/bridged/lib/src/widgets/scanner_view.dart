import 'dart:async';
import 'dart:math';

import 'package:flutter/widgets.dart';

import '../core/outlines.dart';
import '../core/placement.dart';
import '../core/scan_hint.dart';
import '../core/scanner_exception.dart';
import '../core/scanner_state.dart';
import '../core/viewers.dart';
import 'aiming_box.dart';
import 'error_notice.dart';
import 'fitted_preview.dart';
import 'hint_notice.dart';
import 'scanner_controller.dart';

/// The camera's preview, with an outline round each barcode.
///
/// It runs the camera while it is in sight, and stops it while it is removed,
/// covered by another page, hidden in an `IndexedStack` or minimised. Only codes
/// whose centre it shows are reported. A camera that fails to start is tried
/// again every second.
class ScannerView extends StatefulWidget {
  const ScannerView({
    super.key,
    required this.controller,
    this.fit = BoxFit.contain,
    this.alignment = Alignment.center,
    this.outlineColor = const Color(0xFF00E676),
    this.aimingBox,
    this.keepRunning = false,
    this.showHints = false,
    this.hintBuilder,
    this.errorBuilder,
  });

  final ScannerController controller;
  final BoxFit fit;
  final AlignmentGeometry alignment;
  final Color outlineColor;

  /// Dims the rest of the view, where codes then do not count.
  final AimingBox? aimingBox;

  /// Keeps the camera running, with scanning off, while the view is covered or
  /// hidden. The preview is then back at once after a result page.
  final bool keepRunning;

  /// Says "Move closer", "Too dark" and the like while a code does not read.
  final bool showHints;

  /// Replaces those English notices, and implies [showHints]. It fills the view.
  final Widget Function(BuildContext context, ScanHint hint)? hintBuilder;

  /// Replaces the "Scanning is not available" notice of a failed or lost camera.
  final Widget Function(BuildContext context, ScannerException error)?
  errorBuilder;

  @override
  State<ScannerView> createState() => _ScannerViewState();
}

class _ScannerViewState extends State<ScannerView> with WidgetsBindingObserver {
  /// Each new size of preview costs the daemon a new ring, so it is not asked
  /// for in every frame of a window's resizing.
  static const Duration _layoutInterval = Duration(milliseconds: 100);

  final Viewer _viewer = Viewer();
  late Outlines _outlines;
  ViewLayout? _layout;
  Timer? _layoutRest;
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
    if (old.controller != widget.controller) {
      _outlines.dispose();
      _follow();
    }
    _updateViewing();
  }

  @override
  void didChangeAppLifecycleState(AppLifecycleState state) => _updateViewing();

  @override
  void dispose() {
    WidgetsBinding.instance.removeObserver(this);
    _outlines.dispose();
    _layoutRest?.cancel();
    _viewed?.removeViewer(_viewer);
    super.dispose();
  }

  void _follow() =>
      _outlines = Outlines(widget.controller, onChange: () => setState(() {}));

  void _updateViewing() {
    final isMinimised = switch (WidgetsBinding.instance.lifecycleState) {
      AppLifecycleState.hidden || AppLifecycleState.paused => true,
      _ => false,
    };
    final showsAll = switch (widget.fit) {
      BoxFit.contain || BoxFit.fill || BoxFit.scaleDown => true,
      _ => false,
    };
    _viewer
      ..isInSight = _isOnStage
      ..isCropped = !showsAll || widget.aimingBox != null
      ..wantsHints = _showsHints;
    final runs = !isMinimised && (_isOnStage || widget.keepRunning);
    final wanted = runs ? widget.controller : null;
    if (wanted == _viewed) return wanted?.refreshViewers();
    _viewed?.removeViewer(_viewer);
    _viewed = wanted?..addViewer(_viewer);
  }

  bool get _showsHints => widget.showHints || widget.hintBuilder != null;

  void _reportLayout() {
    if (!mounted || (_layoutRest?.isActive ?? false)) return;
    final pixelRatio = _pixelRatio();
    if (_viewer.layout == _layout && _viewer.pixelRatio == pixelRatio) return;
    _viewer
      ..layout = _layout
      ..pixelRatio = pixelRatio;
    _viewed?.refreshViewers();
    _layoutRest = Timer(_layoutInterval, _reportLayout);
  }

  /// All the space there is; where that has no end, as in a list, the preview's own shape.
  static Size? _size(BoxConstraints constraints, Preview? preview) {
    if (constraints.biggest.isFinite) return constraints.biggest;
    if (preview == null) return null;
    return constraints.constrainSizeAndAttemptToPreserveAspectRatio(
      Size(preview.width.toDouble(), preview.height.toDouble()),
    );
  }

  /// Screen pixels to a logical one. An app may enlarge its whole page to fit a screen.
  double _pixelRatio() {
    final transform = context.findRenderObject()?.getTransformTo(null);
    final enlargement = transform?.getMaxScaleOnAxis() ?? 1;
    return View.of(context).devicePixelRatio * max(1, enlargement);
  }

  Widget _buildPreview(BuildContext context, BoxConstraints constraints) {
    const nothing = LimitedBox(
      maxWidth: 0,
      maxHeight: 0,
      child: SizedBox.expand(),
    );
    final preview = widget.controller.state.preview;
    final size = _size(constraints, preview);
    if (size == null) return nothing;
    final alignment = widget.alignment.resolve(Directionality.maybeOf(context));
    final box = widget.aimingBox?.resolve(size);
    final ViewLayout layout = (
      width: size.width,
      height: size.height,
      fit: PreviewFit.values.byName(widget.fit.name),
      alignX: alignment.x,
      alignY: alignment.y,
      aimingBox:
          box == null
              ? null
              : Rectangle(box.left, box.top, box.width, box.height),
    );
    // What lies above the view has no transform until the frame is laid out.
    WidgetsBinding.instance.addPostFrameCallback((_) {
      _layout = layout;
      _reportLayout();
    });
    if (preview == null) return nothing;
    return FittedPreview(
      size: size,
      textureId: preview.textureId,
      placement: layout.place(preview),
      outlines: _outlines.outlines,
      outlineColor: widget.outlineColor,
      aimingBox: box,
    );
  }

  @override
  Widget build(BuildContext context) => Stack(
    alignment: Alignment.center,
    fit: StackFit.passthrough,
    children: [
      LayoutBuilder(builder: _buildPreview),
      if (_outlines.hints.firstOrNull case final hint? when _showsHints)
        Positioned.fill(
          child: widget.hintBuilder?.call(context, hint) ?? HintNotice(hint),
        ),
      if (widget.controller.state.error case final error?)
        widget.errorBuilder?.call(context, error) ?? ErrorNotice(error),
    ],
  );
}
