import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';
import 'waiting.dart';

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
          ScannerView(
            controller: controller,
            keepRunning: keepRunning,
            aimingBox: const AimingBox.centered(),
          ),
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
    camera.show([Barcode('a')]);
    await tester.pump();
    expect(texts, ['a', 'a']);
  });

  testWidgets('a second copy counts straight after a pause', (tester) async {
    final controller = _once();
    final texts = textsOf(controller);
    camera.show([Barcode('a')]);
    await controller.start();
    await controller.pause();
    await controller.start();
    await tester.pump();
    camera.clear();
    await tester.pump();
    camera.show([Barcode('a')]);
    await tester.pump();
    expect(texts, ['a', 'a']);
  });

  testWidgets('an item is followed from its report until it has gone', (
    tester,
  ) async {
    final controller = _once();
    final gone = record(controller.goneItems.map((code) => code.text));
    final changes = record(controller.itemChanges);
    await controller.start();
    Future<String> after(void Function() change) async {
      change();
      await tester.pump();
      expect(changes.last, controller.items);
      return [
        for (final TrackedItem(:barcode, :state, :corners) in controller.items)
          '${barcode.text} ${state.name} ${corners.first.x}',
        for (final text in gone) '$text gone',
      ].join(', ');
    }

    expect(await after(() => camera.show([Barcode('a')])), 'a visible 852');
    expect(
      await after(() => camera.show([Barcode('a')], x: 0.25)),
      'a visible 372',
    );
    expect(await after(camera.cover), 'a hidden 372');
    expect(await after(controller.pause), 'a hidden 372');
    expect(await after(controller.start), 'a hidden 372');
    expect(
      await after(() => camera.show([Barcode('b')])),
      'b visible 852, a gone',
    );
    expect(await after(controller.stop), 'a gone, b gone');
  });

  testWidgets('continuous mode follows items only when asked', (tester) async {
    final controller = ScannerController();
    camera.show([Barcode('a')]);
    await controller.start();
    for (final follows in [false, true, false]) {
      await controller.configure(ScanOptions(followItems: follows));
      await tester.pump();
      expect(controller.items, hasLength(follows ? 1 : 0));
    }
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
