import 'dart:async';
import 'dart:math';

import 'package:flutter/widgets.dart';

import '../core/barcode.dart';
import '../core/outlines.dart';
import '../core/placement.dart';
import '../core/scan_hint.dart';
import '../core/scanner_exception.dart';
import '../core/scanner_state.dart';
import '../core/viewers.dart';
import 'aiming_box.dart';
import 'announcer.dart';
import 'error_notice.dart';
import 'fitted_preview.dart';
import 'hint_notice.dart';
import 'item_layer.dart';
import 'on_stage.dart';
import 'outline_painter.dart';
import 'outline_style.dart';
import 'scanner_controller.dart';
import 'scanner_localizations.dart';

/// The camera's preview, with an outline round each barcode.
///
/// It runs the camera while it is in sight, and stops it while it is removed,
/// covered by another page, hidden in an `IndexedStack` or minimised. Only codes
/// whose centre it shows are reported. A camera that fails to start is tried
/// again every second. A screen reader announces its state and its hints.
class ScannerView extends StatefulWidget {
  const ScannerView({
    super.key,
    required this.controller,
    this.fit = BoxFit.contain,
    this.alignment = Alignment.center,
    this.outlineColor = OutlineStyle.defaultColor,
    this.outlineStyle,
    this.itemBuilder,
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

  /// Gives each code's outline, or null for none. It replaces [outlineColor].
  final OutlineStyle? Function(Barcode barcode)? outlineStyle;

  /// Gives a widget for each item in view, such as a price or a tick. That is
  /// centred on the code and follows it, also while the code is covered.
  final ItemWidgetBuilder? itemBuilder;

  /// Dims the rest of the view, where codes then do not count.
  final AimingBox? aimingBox;

  /// Keeps the camera running, with scanning off, while the view is covered or
  /// hidden. The preview is then back at once after a result page.
  final bool keepRunning;

  /// Says "Move closer", "Too dark" and the like while a code does not read.
  final bool showHints;

  /// Replaces those notices, and implies [showHints]. It fills the view.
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
    _isOnStage = isOnStage(context);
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
      ..wantsHints = _showsHints
      ..wantsItems = widget.itemBuilder != null;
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
    final placement = layout.place(preview);
    return FittedPreview(
      size: size,
      textureId: preview.textureId,
      placement: placement,
      outlines: _styledOutlines(),
      aimingBox: box,
      itemLayer: switch (widget.itemBuilder) {
        final builder? => ItemLayer(_outlines.items, placement, builder),
        null => null,
      },
    );
  }

  List<StyledOutline> _styledOutlines() {
    final styleOf =
        widget.outlineStyle ?? (_) => OutlineStyle(color: widget.outlineColor);
    return [
      for (final code in _outlines.outlines)
        if (styleOf(code.barcode) case final style?) (code, style),
    ];
  }

  /// For a screen reader. Null while there is nothing to say.
  String? _describeState(ScannerLocalizations texts) {
    if (!_isOnStage) return null;
    final ScannerState(:status, :error) = widget.controller.state;
    if (error != null) {
      return '${texts.unavailable}\n${texts.errorDetail(error)}';
    }
    if (status == ScannerStatus.starting) return null;
    final scans =
        status == ScannerStatus.running && widget.controller.isScanning;
    return scans ? texts.ready : texts.paused;
  }

  @override
  Widget build(BuildContext context) {
    final texts = ScannerLocalizations.of(context);
    final state = _describeState(texts);
    final hint = _showsHints ? _outlines.hints.firstOrNull : null;
    final layers = Stack(
      alignment: Alignment.center,
      fit: StackFit.passthrough,
      children: [
        LayoutBuilder(builder: _buildPreview),
        if (hint != null)
          Positioned.fill(
            child: Announcer(
              message: texts.hint(hint.reason),
              child:
                  widget.hintBuilder?.call(context, hint) ?? HintNotice(hint),
            ),
          ),
        if (widget.controller.state.error case final error?)
          widget.errorBuilder?.call(context, error) ?? ErrorNotice(error),
      ],
    );
    return Semantics(
      container: true,
      explicitChildNodes: true,
      label: texts.viewLabel,
      textDirection: Directionality.maybeOf(context) ?? TextDirection.ltr,
      child: Announcer(message: state, child: layers),
    );
  }
}
