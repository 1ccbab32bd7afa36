import 'dart:async';

import 'package:flutter/widgets.dart';

/// After this, a frame is taken not to be coming by itself.
const Duration _patience = Duration(milliseconds: 500);

/// Completes once the widgets have been laid out again, however long that takes.
///
/// A minimised window draws no frames and must not hold up scanning, so a frame
/// that is overdue is forced.
Future<void> nextLayout() async {
  final binding = WidgetsBinding.instance;
  final overdue = Timer(_patience, binding.scheduleWarmUpFrame);
  await binding.endOfFrame;
  overdue.cancel();
}
