import 'package:flutter/widgets.dart';

import 'core/session.dart';

/// A session's picture, which fills the space that it is given.
///
/// An app that locks its orientation, or swaps the sides as phones need, gives
/// it another shape. The picture is then cropped, and never stretched.
class SessionPreview extends StatelessWidget {
  const SessionPreview(this.session, {super.key, this.fit = BoxFit.cover});

  final Session session;
  final BoxFit fit;

  @override
  Widget build(BuildContext context) => StreamBuilder(
    stream: session.events,
    builder: (_, _) {
      final preview = session.preview;
      if (preview == null) return const SizedBox();
      return FittedBox(
        fit: fit,
        clipBehavior: Clip.hardEdge,
        child: Transform.flip(
          flipX: session.isMirrored,
          child: SizedBox(
            width: preview.width.toDouble(),
            height: preview.height.toDouble(),
            child: Texture(textureId: preview.textureId),
          ),
        ),
      );
    },
  );
}
