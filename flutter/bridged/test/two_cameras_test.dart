import 'package:bridged/bridged.dart';
import 'package:bridged/testing.dart';
import 'package:flutter/widgets.dart';
import 'package:flutter_test/flutter_test.dart';

import 'screen.dart';

ScannerController _on(String? device) =>
    ScannerController(camera: CameraOptions(device: device));

void main() {
  late FakeCamera door, desk;
  setUp(() {
    door = FakeCamera(id: 'door');
    desk = FakeCamera(id: 'desk');
    FakeCamera.installAll([door, desk]);
  });
  tearDown(FakeCamera.uninstall);

  for (final first in ['door', null]) {
    testWidgets(
      '$first and desk run at once, each with its own texture and codes',
      (tester) async {
        final controllers = [_on(first), _on('desk')];
        final texts = controllers.map(textsOf).toList();
        await tester.showPage(
          Row(
            children: [
              for (final controller in controllers)
                Expanded(child: ScannerView(controller: controller)),
            ],
          ),
        );
        door.show([Barcode('at the door')]);
        desk.show([Barcode('at the desk')]);
        await tester.pump();
        expect(texts, [
          ['at the door'],
          ['at the desk'],
        ]);
        final textures = tester.widgetList<Texture>(find.byType(Texture));
        expect(
          textures.map((texture) => texture.textureId).toSet(),
          hasLength(2),
        );
        await controllers.first.stop();
        expect([door.isOpen, desk.isOpen], [false, true]);
      },
    );
  }

  test('the default camera and its id are one camera', () async {
    final unnamed = _on(null);
    await unnamed.start();
    await _on('door').start();
    expect(unnamed.state.status, ScannerStatus.suspended);
  });

  for (final other in ['door', 'desk']) {
    test(
      'a paused controller keeps its texture from one that starts on $other',
      () async {
        final paused = _on('door');
        await paused.start();
        final preview = paused.state.preview;
        await paused.pause();
        final later = _on(other);
        await later.start();
        expect(later.state.preview?.textureId, isNot(preview?.textureId));
        await paused.start();
        expect(paused.state.preview, preview);
      },
    );
  }

  test("a stopped controller does not photograph another's camera", () async {
    final stopped = _on('door');
    await stopped.start();
    await stopped.stop();
    final running = _on('desk');
    await running.start();
    expect(await stopped.takePicture(), null);
    expect(await running.takePicture(), isNotNull);
  });

  testWidgets('a view that tries again leaves the camera to whoever has it', (
    tester,
  ) async {
    door.unplug();
    final waiting = _on('door');
    await tester.showPage(ScannerView(controller: waiting));
    door.plugIn();
    final working = _on('door');
    await working.start();
    await tester.pump(const Duration(seconds: 5));
    expect(working.state.status, ScannerStatus.running);
    await working.stop();
    expect(waiting.state.status, ScannerStatus.running);
  });
}
