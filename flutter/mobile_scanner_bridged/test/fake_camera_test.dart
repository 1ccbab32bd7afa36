import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/core/session.dart';
import 'package:mobile_scanner_bridged/src/core/start_request.dart';
import 'package:mobile_scanner_bridged/src/next_layout.dart';

void main() {
  testWidgets(
    'each code that a FakeCamera shows is captured, also before the start, and no timer is left',
    (tester) async {
      final camera = FakeCamera()..install();
      addTearDown(FakeCamera.uninstall);
      final session = Session(ScannerController(), nextLayout: nextLayout);
      final values = <Object?>[];
      session.captures.listen(
        (capture) => values.add(capture.barcodes.single['rawValue']),
      );
      camera.show([Barcode('a')]);
      await session.start(
        StartRequest.fromNative({'facing': 1, 'speed': 1, 'timeout': 250}),
      );
      await tester.pump();
      camera.show([Barcode('b')]);
      await tester.pump();
      expect(values, ['a', 'b']);
    },
  );
}
