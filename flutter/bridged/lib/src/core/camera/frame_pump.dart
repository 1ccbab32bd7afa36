import 'dart:async';

import '../scanner_exception.dart';
import 'camera_frame.dart';

/// After a fetch that gave no new frame, as when the camera has stopped and the news is on its way.
const Duration _retryDelay = Duration(milliseconds: 100);

/// The camera's state tells of these, and it comes back from them.
const Set<ScannerErrorCode> _passingFailures = {
  ScannerErrorCode.daemonLost,
  ScannerErrorCode.daemonMissing,
};

/// A stream that fetches a frame only when its listener has finished with the last.
///
/// It asks [isRunning] again at each of [changes], and ends with those or after a failure.
Stream<CameraFrame> pumpFrames({
  required Stream<void> changes,
  required bool Function() isRunning,
  required Future<CameraFrame?> Function(CameraFrame? last) fetch,
}) => Stream.multi((listener) async {
  var change = Completer<void>();
  void wake() {
    change.complete();
    change = Completer();
  }

  void close() {
    unawaited(listener.close());
    wake();
  }

  bool isWanted() => listener.hasListener && !listener.isClosed;

  final watch = changes.listen((_) => wake(), onDone: close);
  listener
    ..onResume = wake
    // Without a future of the caller's zone, an awaited cancel would hang a widget test.
    ..onCancel = () async => wake();
  CameraFrame? last;
  while (isWanted()) {
    if (listener.isPaused || !isRunning()) {
      await change.future;
      continue;
    }
    CameraFrame? next;
    try {
      next = await fetch(last);
    } on ScannerException catch (error, trace) {
      if (isWanted() && !_passingFailures.contains(error.code)) {
        listener.addError(error, trace);
        close();
      }
    }
    if (!isWanted()) break;
    if (next == null) {
      final retry = Timer(_retryDelay, wake);
      await change.future;
      retry.cancel();
      continue;
    }
    last = next;
    if (!listener.isPaused) listener.addSync(next);
  }
  await watch.cancel();
});
