import 'package:bridged/bridged.dart' show ScannerLocalizations;
import 'package:flutter/material.dart';
import 'package:flutter/services.dart';

import '../session_preview.dart';
import 'shoot.dart';

/// The preview and its buttons. It follows the app's theme, but needs no `MaterialApp` and no icon font.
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
        style: Theme.of(context).textTheme.bodyLarge!,
        textAlign: TextAlign.center,
        child: ColoredBox(
          color: Theme.of(context).colorScheme.surface,
          child: ListenableBuilder(listenable: shoot, builder: _buildContent),
        ),
      ),
    ),
  );

  Widget _buildContent(BuildContext context, Widget? _) {
    final texts = ScannerLocalizations.of(context);
    return Column(
      crossAxisAlignment: CrossAxisAlignment.stretch,
      children: [
        Expanded(child: SessionPreview(shoot.session, fit: BoxFit.contain)),
        if (shoot.problem case final problem?)
          _label(texts.captureProblem(problem)),
        Row(
          children: [
            Expanded(
              child: _Button(
                () => Navigator.maybePop(context),
                _label(texts.cancel),
              ),
            ),
            _Button(
              shoot.pressShutter,
              _shutter(texts, Theme.of(context).colorScheme),
            ),
            Expanded(
              child:
                  shoot.canSwitch
                      ? _Button(shoot.switchCamera, _label(texts.switchCamera))
                      : const SizedBox(),
            ),
          ],
        ),
      ],
    );
  }

  static Widget _label(String text) =>
      Padding(padding: const EdgeInsets.all(16), child: Text(text));

  Widget _shutter(ScannerLocalizations texts, ColorScheme colors) => Semantics(
    label: switch (shoot) {
      Shoot(isRecording: true) => texts.stopRecording,
      Shoot(isVideo: true) => texts.record,
      _ => texts.takePhoto,
    },
    child: Container(
      width: 64,
      height: 64,
      margin: const EdgeInsets.all(16),
      decoration: BoxDecoration(
        color: shoot.isVideo ? colors.error : colors.primary,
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
