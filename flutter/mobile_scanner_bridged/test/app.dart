import 'dart:async';

import 'package:mobile_scanner_bridged/src/core/capture.dart';
import 'package:mobile_scanner_bridged/src/core/session.dart';
import 'package:mobile_scanner_bridged/src/core/start_request.dart';

import '../../bridged/test/fake_daemon.dart';
import '../../bridged/test/waiting.dart';

export '../../bridged/test/fake_daemon.dart';
export '../../bridged/test/waiting.dart';

/// A code whose centre is at ([x], [y]) of the fake daemon's 640 x 480.
Map<Object?, Object?> codeAt(String text, int x, int y) => {
  ...wireBarcode(text),
  for (final (n, dx, dy) in [
    (1, -5, -5),
    (2, 5, -5),
    (3, 5, 5),
    (4, -5, 5),
  ]) ...{'x$n': x + dx, 'y$n': y + dy},
};

/// Uses a session as a `MobileScannerController` does.
final class App {
  App() {
    daemon.results['listCameras'] = [wireCamera('usb')];
    session.captures.listen(captures.add, onError: errors.add);
  }

  final FakeDaemon daemon = FakeDaemon();
  late final Session session = Session(
    daemon.scanner(),
    nextLayout: () => layout,
  );
  Future<void> layout = Future.value();
  final List<Capture> captures = [];
  final List<Object> errors = [];

  /// The texts of each capture so far, joined.
  List<String> get texts => [
    for (final capture in captures)
      capture.barcodes.map((code) => code['rawValue']).join(),
  ];

  /// [options] are those of `StartOptions.toMap()`. Unlike a controller's, the speed is unrestricted.
  Future<StartedView> start([Map<String, Object?> options = const {}]) async {
    final view = await session.start(
      StartRequest.fromNative({
        'facing': 1,
        'speed': 2,
        'timeout': 0,
        ...options,
      }),
    );
    await pump();
    return view;
  }

  /// Each string is a frame, and each of its letters a code.
  Future<void> show(List<String> frames) async {
    for (final frame in frames) {
      daemon.detect(frame.split(''));
      await pump();
    }
  }
}
