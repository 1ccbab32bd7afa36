import 'package:flutter/material.dart';

import '../core/scan_hint.dart';
import 'scanner_localizations.dart';

/// Tells the user, at the foot of the view, how to get a code read. It has a snack bar's colours.
final class HintNotice extends StatelessWidget {
  const HintNotice(this.hint, {super.key});

  final ScanHint hint;

  @override
  Widget build(BuildContext context) {
    final ThemeData(:colorScheme, :textTheme) = Theme.of(context);
    return Align(
      alignment: Alignment.bottomCenter,
      child: Container(
        margin: const EdgeInsets.all(24),
        padding: const EdgeInsets.symmetric(horizontal: 20, vertical: 10),
        decoration: ShapeDecoration(
          color: colorScheme.inverseSurface,
          shape: const StadiumBorder(),
        ),
        child: Text(
          ScannerLocalizations.of(context).hint(hint.reason),
          style: textTheme.titleLarge?.copyWith(
            color: colorScheme.onInverseSurface,
          ),
        ),
      ),
    );
  }
}
