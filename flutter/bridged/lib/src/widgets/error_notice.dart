import 'package:flutter/widgets.dart';

import '../core/scanner_exception.dart';

/// Says that scanning is not available, and why.
final class ErrorNotice extends StatelessWidget {
  const ErrorNotice(this.error, {super.key});

  final ScannerException error;

  @override
  Widget build(BuildContext context) => Container(
    color: const Color(0xCC000000),
    alignment: Alignment.center,
    padding: const EdgeInsets.all(16),
    child: Text.rich(
      TextSpan(
        children: [
          const TextSpan(
            text: 'Scanning is not available\n',
            style: TextStyle(fontSize: 20, height: 2),
          ),
          TextSpan(text: error.message),
        ],
      ),
      textAlign: TextAlign.center,
      style: const TextStyle(color: Color(0xFFFFFFFF), fontSize: 14),
    ),
  );
}
