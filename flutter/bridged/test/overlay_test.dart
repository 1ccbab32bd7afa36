import 'dart:math';

import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/material.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';

Barcode _codeAt(String text, int x, int y) => Barcode(
  text,
  corners: [
    Point(x - 40, y - 20),
    Point(x + 40, y - 20),
    Point(x + 40, y + 20),
    Point(x - 40, y + 20),
  ],
);

void main() {
  late FakeCamera camera;
  // Twice the test's screen.
  setUp(() => camera = FakeCamera(width: 1600, height: 1200)..install());
  tearDown(FakeCamera.uninstall);

  for (final report in ReportMode.values) {
    testWidgets(
      "an app's widget follows its item until it has gone, in ${report.name} mode",
      (tester) async {
        final taps = <String>[];
        await tester.showPage(
          ScannerView(
            controller: ScannerController(scan: ScanOptions(report: report)),
            itemBuilder:
                (_, item, size) => GestureDetector(
                  onTap: () => taps.add(item.barcode.text),
                  child: SizedBox.fromSize(
                    size: size,
                    child: Text(item.barcode.text),
                  ),
                ),
          ),
        );
        camera.show([_codeAt('a', 200, 200), _codeAt('b', 600, 400)]);
        await tester.pumpAndSettle();
        expect(
          tester.getRect(find.text('b')),
          const Rect.fromLTRB(280, 190, 320, 210),
        );
        final element = tester.element(find.text('b'));

        camera.show([_codeAt('b', 1000, 800)]);
        await tester.pumpAndSettle();
        camera.cover();
        await tester.pumpAndSettle();
        expect(find.text('a'), findsNothing);
        expect(tester.element(find.text('b')), same(element));
        await tester.tapAt(const Offset(485, 395));
        expect(taps, ['b']);

        camera.clear();
        await tester.pumpAndSettle();
        expect(find.text('b'), findsNothing);
      },
    );
  }

  testWidgets('each outline has its own style, or is left out', (tester) async {
    const red = Color(0xFFFF0000), tint = Color(0x400000FF);
    await tester.showPage(
      ScannerView(
        controller: ScannerController(),
        outlineStyle:
            (code) =>
                code.text == 'recalled'
                    ? const OutlineStyle(color: red, width: 8, fill: tint)
                    : null,
      ),
    );
    camera.show([_codeAt('fine', 200, 200), _codeAt('recalled', 600, 400)]);
    await tester.pumpAndSettle();
    final view = find.byType(ScannerView);
    expect(
      view,
      paints
        ..path(color: tint, includes: const [Offset(300, 200)])
        ..path(color: red, strokeWidth: 8),
    );
    expect(view, paintsExactlyCountTimes(#drawPath, 2));
  });

  test('a relative aiming box is sized from the view', () {
    const strip = AimingBox.relative(
      widthFactor: 0.8,
      heightFactor: 0.2,
      alignment: Alignment.bottomCenter,
    );
    expect(
      strip.resolve(const Size(1000, 500)),
      const Rect.fromLTWH(100, 400, 800, 100),
    );
    const square = AimingBox.relative(aspectRatio: 1);
    expect(
      square.resolve(const Size(4000, 2000)),
      const Rect.fromLTWH(1300, 300, 1400, 1400),
    );
    expect(
      square.resolve(const Size(100, 200)),
      const Rect.fromLTWH(15, 65, 70, 70),
    );
    expect(square.resolve(Size.zero), Rect.zero);
  });

  testWidgets('only codes inside a relative aiming box count', (tester) async {
    final controller = ScannerController();
    final texts = textsOf(controller);
    await tester.showPage(
      ScannerView(
        controller: controller,
        aimingBox: const AimingBox.relative(widthFactor: 0.5),
      ),
    );
    camera.show([_codeAt('outside', 390, 600), _codeAt('inside', 410, 600)]);
    await tester.pumpAndSettle();
    expect(texts.toSet(), {'inside'});
  });
}
