import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/material.dart';
import 'package:flutter/services.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';
import 'waiting.dart';

void main() {
  late FakeCamera camera;
  setUp(() => camera = FakeCamera()..install());
  tearDown(FakeCamera.uninstall);

  testWidgets('the camera runs only while the view is in sight', (
    tester,
  ) async {
    await tester.showPage(ScannerView(controller: ScannerController()));
    expect(find.byType(Texture), findsOneWidget);
    await tester.cover();
    expect(camera.isOpen, false);
    await tester.uncover();
    expect(camera.isOpen, true);
    await tester.showPage(const SizedBox());
    expect(camera.isOpen, false);
  });

  testWidgets('keepRunning only stops the scanning under a page', (
    tester,
  ) async {
    final controller = ScannerController();
    await tester.showPage(
      ScannerView(controller: controller, keepRunning: true),
    );
    final states = record(controller.states);
    await tester.cover();
    expect([camera.isOpen, camera.isScanning], [true, false]);
    await tester.uncover();
    expect(camera.isScanning, true);
    expect(states, isEmpty);
  });

  testWidgets(
    'a minimised window releases even a camera that is kept running',
    (tester) async {
      await tester.showPage(
        ScannerView(controller: ScannerController(), keepRunning: true),
      );
      tester.binding.handleAppLifecycleStateChanged(AppLifecycleState.hidden);
      await tester.pump();
      expect(camera.isOpen, false);
      tester.binding.handleAppLifecycleStateChanged(AppLifecycleState.resumed);
      await tester.pump();
      expect(camera.isOpen, true);
    },
  );

  testWidgets(
    'a camera that appears late is found, and the notice does not blink',
    (tester) async {
      camera.unplug();
      final controller = ScannerController();
      final states = record(
        controller.states.map((state) => state.status.name),
      );
      await tester.showPage(ScannerView(controller: controller));
      await tester.pump(const Duration(minutes: 1));
      expect(find.textContaining('Scanning is not available'), findsOneWidget);
      camera.plugIn();
      await tester.pump(const Duration(seconds: 1));
      expect(find.byType(Texture), findsOneWidget);
      expect(states, ['starting', 'failed', 'running']);
    },
  );

  testWidgets('a stop ends the attempts to start', (tester) async {
    camera.unplug();
    final controller = ScannerController();
    await tester.showPage(ScannerView(controller: controller));
    await controller.stop();
    camera.plugIn();
    await tester.pump(const Duration(minutes: 1));
    expect(camera.isOpen, false);
  });

  testWidgets('an unplugged camera shows a notice until it is back', (
    tester,
  ) async {
    await tester.showPage(ScannerView(controller: ScannerController()));
    camera.unplug();
    await tester.pumpAndSettle();
    expect(find.textContaining('unplugged'), findsOneWidget);
    camera.plugIn();
    await tester.pumpAndSettle();
    expect(find.textContaining('unplugged'), findsNothing);
  });

  testWidgets(
    'scanOne leaves a view running, and scans though scanning is off',
    (tester) async {
      final controller = ScannerController()..setScanning(false);
      await tester.showPage(ScannerView(controller: controller));
      camera.show([Barcode('a')]);
      expect((await controller.scanOne())?.text, 'a');
      await tester.pumpAndSettle();
      expect(find.byType(Texture), findsOneWidget);
      expect([camera.isOpen, camera.isScanning], [true, false]);
    },
  );

  testWidgets('a hint is asked for, shown and taken away', (tester) async {
    final controller = ScannerController();
    await tester.showPage(ScannerView(controller: controller, showHints: true));
    for (final end in [camera.clear, () => controller.setScanning(false)]) {
      camera.showUnreadable(HintReason.tooSmall);
      await tester.pumpAndSettle();
      expect(find.text('Move closer'), findsOneWidget);
      end();
      await tester.pumpAndSettle();
      expect(find.text('Move closer'), findsNothing);
    }
  });

  testWidgets("hintBuilder gives hints the app's own words", (tester) async {
    camera.showUnreadable(HintReason.dark);
    await tester.showPage(
      ScannerView(
        controller: ScannerController(),
        hintBuilder: (_, hint) => Text('Zu ${hint.reason.name}'),
      ),
    );
    expect(find.text('Zu dark'), findsOneWidget);
  });

  testWidgets(
    'scanBarcode gives the code in its aiming box, or null on Escape',
    (tester) async {
      await tester.showPage(const Text('Home'));
      Future<Barcode?> scan() => scanBarcode(
        tester.element(find.text('Home')),
        aimingBox: const AimingBox.centered(Size.square(100)),
      );

      camera.show([Barcode('aside')], x: 0.2);
      final found = scan();
      await tester.pumpAndSettle();
      camera.show([Barcode('aimed')]);
      await tester.pumpAndSettle();
      expect((await found)?.text, 'aimed');
      expect([camera.isOpen, camera.beeps], [false, 1]);

      camera.clear();
      final cancelled = scan();
      await tester.pumpAndSettle();
      await tester.sendKeyEvent(LogicalKeyboardKey.escape);
      await tester.pumpAndSettle();
      expect(await cancelled, null);
    },
  );
}
