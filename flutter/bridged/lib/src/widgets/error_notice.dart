import 'package:flutter/material.dart';

import '../core/scanner_exception.dart';
import 'scanner_localizations.dart';

/// Says that scanning is not available, and why.
final class ErrorNotice extends StatelessWidget {
  const ErrorNotice(this.error, {super.key});

  final ScannerException error;

  @override
  Widget build(BuildContext context) {
    final ThemeData(:colorScheme, :textTheme) = Theme.of(context);
    final texts = ScannerLocalizations.of(context);
    return Container(
      color: colorScheme.surface.withValues(alpha: 0.85),
      alignment: Alignment.center,
      padding: const EdgeInsets.all(16),
      child: Text.rich(
        TextSpan(
          children: [
            TextSpan(
              text: '${texts.unavailable}\n',
              style: textTheme.titleLarge?.copyWith(height: 2),
            ),
            TextSpan(text: texts.errorDetail(error)),
          ],
        ),
        textAlign: TextAlign.center,
        style: textTheme.bodyMedium,
      ),
    );
  }
}
