import 'package:flutter/widgets.dart';

import '../core/scan_hint.dart';

/// Tells the user, at the foot of the view, how to get a code read.
final class HintNotice extends StatelessWidget {
  const HintNotice(this.hint, {super.key});

  final ScanHint hint;

  String get _advice => switch (hint.reason) {
    HintReason.blurred => 'Hold still',
    HintReason.tooSmall => 'Move closer',
    HintReason.glare => 'Tilt it away from the light',
    HintReason.dark => 'Too dark',
    HintReason.cutOff => 'Show the whole code',
    HintReason.damaged => 'The code looks damaged',
    HintReason.unknown => 'The code does not read',
  };

  @override
  Widget build(BuildContext context) => Align(
    alignment: Alignment.bottomCenter,
    child: Container(
      margin: const EdgeInsets.all(24),
      padding: const EdgeInsets.symmetric(horizontal: 20, vertical: 10),
      decoration: const ShapeDecoration(
        color: Color(0xCC000000),
        shape: StadiumBorder(),
      ),
      child: Semantics(
        liveRegion: true,
        child: Text(
          _advice,
          style: const TextStyle(color: Color(0xFFFFFFFF), fontSize: 20),
        ),
      ),
    ),
  );
}
