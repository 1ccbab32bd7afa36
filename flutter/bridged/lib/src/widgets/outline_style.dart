import 'package:flutter/widgets.dart';

/// How a `ScannerView` draws round a code.
@immutable
final class OutlineStyle {
  const OutlineStyle({this.color = defaultColor, this.width = 3, this.fill});

  static const Color defaultColor = Color(0xFF00E676);

  final Color color;

  /// In logical pixels. With 0 there is no line.
  final double width;

  /// Laid over the code, so give it some transparency.
  final Color? fill;
}
