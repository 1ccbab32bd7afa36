import 'dart:async';

import 'package:flutter/semantics.dart';
import 'package:flutter/widgets.dart';

/// Has a screen reader speak each new [message]. Flutter ignores live regions on Linux.
class Announcer extends StatefulWidget {
  const Announcer({super.key, required this.message, required this.child});

  /// A message that is replaced sooner than this is not spoken, since speech would fall behind.
  static const Duration settlingTime = Duration(milliseconds: 400);

  /// Null for silence.
  final String? message;
  final Widget child;

  @override
  State<Announcer> createState() => _AnnouncerState();
}

class _AnnouncerState extends State<Announcer> {
  Timer? _settling;

  @override
  void initState() {
    super.initState();
    _schedule();
  }

  @override
  void didUpdateWidget(Announcer old) {
    super.didUpdateWidget(old);
    if (widget.message != old.message) _schedule();
  }

  @override
  void dispose() {
    _settling?.cancel();
    super.dispose();
  }

  void _schedule() {
    _settling?.cancel();
    if (widget.message case final message?) {
      _settling = Timer(Announcer.settlingTime, () => _announce(message));
    }
  }

  void _announce(String message) {
    final direction = Directionality.maybeOf(context) ?? TextDirection.ltr;
    // Older Flutters lack sendAnnouncement.
    // ignore: deprecated_member_use
    unawaited(SemanticsService.announce(message, direction));
  }

  @override
  Widget build(BuildContext context) => widget.child;
}
