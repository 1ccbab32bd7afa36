import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';

Widget _sized(double width, double height, Widget view) =>
    Center(child: SizedBox(width: width, height: height, child: view));

void main() {
  late FakeCamera camera;
  setUp(() => camera = FakeCamera(width: 2000, height: 1000)..install());
  tearDown(FakeCamera.uninstall);

  /// The tenths of the picture's width at which a code is reported.
  Future<List<int>> tenthsRead(
    WidgetTester tester,
    ScannerController controller,
  ) async {
    final texts = textsOf(controller);
    for (var tenth = 0; tenth < 10; tenth++) {
      camera.show([Barcode('$tenth')], x: (tenth + 0.5) / 10);
      await tester.pump();
    }
    camera.clear();
    return texts.map(int.parse).toList();
  }

  testWidgets('with cover, only what is shown counts, also after a resize', (
    tester,
  ) async {
    final controller = ScannerController();
    final view = ScannerView(controller: controller, fit: BoxFit.cover);
    await tester.showPage(_sized(400, 500, view));
    expect(await tenthsRead(tester, controller), [3, 4, 5, 6]);
    await tester.showPage(_sized(800, 500, view));
    expect(await tenthsRead(tester, controller), [1, 2, 3, 4, 5, 6, 7, 8]);
  });

  testWidgets('a hidden code is not reported even by the first scan', (
    tester,
  ) async {
    camera.show([Barcode('hidden')], x: 0.1);
    final controller = ScannerController();
    final texts = textsOf(controller);
    await tester.showPage(
      _sized(400, 500, ScannerView(controller: controller, fit: BoxFit.cover)),
    );
    expect(camera.isScanning, true);
    expect(texts, isEmpty);
  });

  testWidgets("the app's own window is narrowed, and follows the alignment", (
    tester,
  ) async {
    final controller = ScannerController(
      scan: const ScanOptions(
        scanWindow: (left: 0.2, top: 0, right: 1, bottom: 1),
      ),
    );
    final view = ScannerView(
      controller: controller,
      fit: BoxFit.cover,
      alignment: Alignment.centerLeft,
    );
    await tester.showPage(_sized(400, 500, view));
    expect(await tenthsRead(tester, controller), [2, 3]);
  });

  testWidgets(
    "an aiming box is in the view's coordinates, and can be taken away",
    (tester) async {
      final controller = ScannerController();
      const box = AimingBox(Rect.fromLTWH(100, 100, 100, 300));
      await tester.showPage(
        _sized(500, 500, ScannerView(controller: controller, aimingBox: box)),
      );
      expect(await tenthsRead(tester, controller), [2, 3]);
      await tester.showPage(
        _sized(500, 500, ScannerView(controller: controller)),
      );
      expect(await tenthsRead(tester, controller), hasLength(10));
    },
  );

  testWidgets('an aiming box that misses the picture lets nothing count', (
    tester,
  ) async {
    final controller = ScannerController();
    const box = AimingBox(Rect.fromLTWH(0, 0, 500, 100));
    await tester.showPage(
      _sized(500, 500, ScannerView(controller: controller, aimingBox: box)),
    );
    expect(await tenthsRead(tester, controller), isEmpty);
  });

  test('a centred aiming box shrinks to fit, in its own shape', () {
    const box = AimingBox.centered(Size(400, 200));
    expect(
      box.resolve(const Size(800, 600)),
      const Rect.fromLTWH(200, 200, 400, 200),
    );
    expect(
      box.resolve(const Size(200, 600)),
      rectMoreOrLessEquals(const Rect.fromLTWH(15, 257.5, 170, 85)),
    );
  });

  testWidgets('a view asks for the pixels that it draws', (tester) async {
    tester.view
      ..devicePixelRatio = 2
      ..physicalSize = const Size(1600, 1200);
    addTearDown(tester.view.reset);
    final controller = ScannerController();
    final contained = ScannerView(controller: controller);
    final covering = ScannerView(controller: controller, fit: BoxFit.cover);
    final limits = {
      _sized(200, 200, contained): (width: 400, height: 200),
      _sized(200, 200, covering): (width: 800, height: 400),
      Transform.scale(scale: 2, child: _sized(250, 250, contained)): (
        width: 1000,
        height: 500,
      ),
      _sized(600, 600, covering): null,
      ListView(children: [contained]): (width: 1600, height: 800),
    };
    for (final MapEntry(key: page, value: limit) in limits.entries) {
      await tester.showPage(page);
      expect(camera.previewLimit, limit);
    }
    await tester.showPage(const SizedBox());
    await controller.start();
    expect(camera.previewLimit, null);
  });
}
