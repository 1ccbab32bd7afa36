import 'dart:async';

import 'package:flutter/widgets.dart';

import 'core/session.dart';

/// The preview of a [Session], which tells the widgets above it the size of its frames.
class CameraTexture extends StatefulWidget {
  const CameraTexture(
    this.session, {
    super.key,
    required this.textureId,
    required this.onSize,
  });

  final Session session;
  final int textureId;

  /// Called after the first layout and at each change, never during a build.
  final void Function(BuildContext context, Size size) onSize;

  @override
  State<CameraTexture> createState() => _CameraTextureState();
}

class _CameraTextureState extends State<CameraTexture> {
  late final StreamSubscription<void> _sizes;

  @override
  void initState() {
    super.initState();
    _sizes = widget.session.sizes.listen((_) => _tellSize());
    // The size may have changed since the start was answered.
    WidgetsBinding.instance.addPostFrameCallback((_) => _tellSize());
  }

  @override
  void dispose() {
    unawaited(_sizes.cancel());
    super.dispose();
  }

  void _tellSize() {
    final size = widget.session.size;
    if (!mounted || size == null) return;
    widget.onSize(context, Size(size.width, size.height));
  }

  @override
  Widget build(BuildContext context) => Texture(textureId: widget.textureId);
}
