import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';

ScannerController _once() =>
    ScannerController(scan: const ScanOptions(report: ReportMode.once));

void main() {
  late FakeCamera camera;
  setUp(() => camera = FakeCamera()..install());
  tearDown(FakeCamera.uninstall);

  for (final keepRunning in [false, true]) {
    testWidgets(
      'a ticket that stays is not reported after a result page, keepRunning $keepRunning',
      (tester) async {
        final controller = _once();
        final texts = textsOf(controller);
        camera.show([Barcode('stays')]);
        await tester.showPage(
          ScannerView(controller: controller, keepRunning: keepRunning),
        );
        for (var page = 0; page < 3; page++) {
          await tester.cover();
          camera.show([Barcode('stays'), Barcode('new $page')]);
          await tester.pump(const Duration(seconds: 5));
          await tester.uncover();
          await tester.pump(const Duration(seconds: 5));
        }
        expect(texts, ['stays', 'new 0', 'new 1', 'new 2']);
      },
    );
  }

  testWidgets('a ticket that left during the page counts when it comes back', (
    tester,
  ) async {
    final controller = _once();
    final texts = textsOf(controller);
    camera.show([Barcode('a')]);
    await tester.showPage(ScannerView(controller: controller));
    await tester.cover();
    camera.clear();
    await tester.uncover();
    await tester.pump(const Duration(seconds: 2));
    camera.show([Barcode('a')]);
    await tester.pump();
    expect(texts, ['a', 'a']);
  });

  testWidgets('a pause and a loan of the camera remember, and a stop forgets', (
    tester,
  ) async {
    final controller = _once();
    final texts = textsOf(controller);
    camera.show([Barcode('a')]);
    await controller.start();
    await controller.pause();
    await controller.start();
    await ScannerController().scanOne();
    await tester.pump();
    expect(texts, ['a']);
    await controller.stop();
    await controller.start();
    await tester.pump();
    expect(texts, ['a', 'a']);
  });
}
