import 'package:flutter/services.dart';
import 'package:flutter/widgets.dart';

import '../session_preview.dart';
import 'shoot.dart';

const Color _black = Color(0xFF000000);
const Color _white = Color(0xFFFFFFFF);
const Color _red = Color(0xFFF44336);

/// The preview and its buttons. It needs neither Material nor an icon font, which an app may lack.
class CapturePage extends StatelessWidget {
  const CapturePage(this.shoot, {super.key});

  final Shoot shoot;

  @override
  Widget build(BuildContext context) => CallbackShortcuts(
    bindings: {
      const SingleActivator(LogicalKeyboardKey.escape):
          () => Navigator.maybePop(context),
      const SingleActivator(LogicalKeyboardKey.space, includeRepeats: false):
          shoot.pressShutter,
      const SingleActivator(LogicalKeyboardKey.enter, includeRepeats: false):
          shoot.pressShutter,
    },
    child: Focus(
      autofocus: true,
      child: DefaultTextStyle(
        style: const TextStyle(color: _white, fontSize: 16),
        textAlign: TextAlign.center,
        child: ColoredBox(
          color: _black,
          child: ListenableBuilder(listenable: shoot, builder: _buildContent),
        ),
      ),
    ),
  );

  Widget _buildContent(BuildContext context, Widget? _) => Column(
    crossAxisAlignment: CrossAxisAlignment.stretch,
    children: [
      Expanded(child: SessionPreview(shoot.session, fit: BoxFit.contain)),
      if (shoot.problem case final problem?) _label(problem),
      Row(
        children: [
          Expanded(
            child: _Button(() => Navigator.maybePop(context), _label('Cancel')),
          ),
          _Button(shoot.pressShutter, _shutter()),
          Expanded(
            child:
                shoot.canSwitch
                    ? _Button(shoot.switchCamera, _label('Switch camera'))
                    : const SizedBox(),
          ),
        ],
      ),
    ],
  );

  static Widget _label(String text) =>
      Padding(padding: const EdgeInsets.all(16), child: Text(text));

  Widget _shutter() => Semantics(
    label: switch (shoot) {
      Shoot(isRecording: true) => 'Stop recording',
      Shoot(isVideo: true) => 'Record',
      _ => 'Take photo',
    },
    child: Container(
      width: 64,
      height: 64,
      margin: const EdgeInsets.all(16),
      decoration: BoxDecoration(
        color: shoot.isVideo ? _red : _white,
        borderRadius: BorderRadius.circular(shoot.isRecording ? 8 : 32),
      ),
    ),
  );
}

class _Button extends StatelessWidget {
  const _Button(this.onPressed, this.child);

  final VoidCallback onPressed;
  final Widget child;

  @override
  Widget build(BuildContext context) => Semantics(
    button: true,
    child: MouseRegion(
      cursor: SystemMouseCursors.click,
      child: GestureDetector(
        behavior: HitTestBehavior.opaque,
        onTap: onPressed,
        child: child,
      ),
    ),
  );
}
