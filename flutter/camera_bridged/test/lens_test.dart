import 'dart:typed_data';

import 'package:camera_bridged/src/core/lens.dart';
import 'package:flutter_test/flutter_test.dart';

import 'app.dart';

void main() {
  test(
    'a camera with no controls takes what apps set unasked, and refuses the rest as an iPhone does',
    () async {
      final app = App();
      final lens = (await app.open()).lens;
      await lens.setFlash(Flash.off);
      await lens.setFlash(Flash.auto);
      await lens.lockFocus(true);
      await lens.lockExposure(true);
      await lens.setZoom(1);
      await lens.stabilize(false);
      await lens.refocus();
      expect(await lens.setExposureOffset(0), 0);
      expect(app.daemon.calls, isNot(contains('setControls')));
      final offsets = lens.exposureOffsets;
      expect(
        (lens.maxZoom, offsets.min, offsets.max, offsets.step),
        (1, 0, 0, -1),
      );
      expect(
        await codeOf(() => lens.setFlash(Flash.torch)),
        'setFlashModeFailed',
      );
      expect(
        await codeOf(() => lens.setFlash(Flash.always)),
        'setFlashModeFailed',
      );
      expect(await codeOf(() => lens.setZoom(2)), 'ZOOM_ERROR');
      expect(await codeOf(() => lens.setZoom(double.nan)), 'ZOOM_ERROR');
      expect(
        await codeOf(() => lens.stabilize(true)),
        'VIDEO_STABILIZATION_ERROR',
      );
      expect(
        await codeOf(() => lens.setExposureOffset(1)),
        'exposureCompensationNotSupported',
      );
    },
  );

  test('a tap makes a camera focus again, and leaves its lock alone', () async {
    final app =
        App()
          ..daemon.controls.addAll({
            'autoFocus': false,
            'autoFocusStart': null,
          });
    await (await app.open()).lens.refocus();
    expect(
      app.daemon.arguments['setControls'],
      containsPair('controls', {'autoFocusStart': true}),
    );
    expect(app.daemon.controls['autoFocus'], false);
  });

  test(
    'the controls follow the app, and are put back when it is done',
    () async {
      final app = App();
      final found = {
        'zoom': 100,
        'torch': false,
        'autoFocus': true,
        'autoExposure': true,
        'autoGain': true,
        'imageStabilization': false,
      };
      app.daemon.controls.addAll(found);
      final session = await app.open();
      final lens = session.lens;
      expect(lens.maxZoom, 5);
      await lens.setZoom(2.5);
      await lens.setFlash(Flash.torch);
      await lens.lockFocus(true);
      await lens.lockExposure(true);
      await lens.stabilize(true);
      expect(app.daemon.controls.values, [
        250,
        true,
        false,
        false,
        false,
        true,
      ]);
      expect((lens.isFocusLocked, lens.isExposureLocked), (true, true));
      await session.dispose();
      expect(app.daemon.controls, found);
    },
  );

  test(
    'a flash that is always to fire lights the torch for the photo alone',
    () async {
      final app = App();
      final daemon = app.daemon..controls['torch'] = false;
      daemon.results['takePicture'] = {
        'bytes': Uint8List(1),
        'width': 1,
        'height': 1,
        'frame': 1,
      };
      final session = await app.open();
      await session.lens.setFlash(Flash.always);
      final torch = [daemon.controls['torch']];
      daemon.beforeReply['takePicture'] =
          () => torch.add(daemon.controls['torch']);
      await session.takePicture();
      expect([...torch, daemon.controls['torch']], [false, true, false]);
    },
  );

  test("an exposure offset is the nearest in V4L2's menu", () async {
    final app = App();
    List<Object?> menuAt(int value) => [
      {
        ...wireControl('exposureBias', null),
        'type': 'menu',
        'value': value,
        'choices': [
          for (final (value, offset) in [-1000, -500, 0, 500, 1000].indexed)
            {'value': value, 'label': '$offset'},
        ],
      },
    ];
    app.daemon.results.addAll({
      'getControls': menuAt(2),
      'setControls': menuAt(3),
    });
    final lens = (await app.open()).lens;
    final offsets = lens.exposureOffsets;
    expect((offsets.min, offsets.max, offsets.step), (-1, 1, 0.5));
    expect(await lens.setExposureOffset(0.6), 0.5);
    expect(
      app.daemon.arguments['setControls'],
      containsPair('controls', {'exposureBias': 3}),
    );
    expect(
      await codeOf(() => lens.setExposureOffset(1.1)),
      'exposureOffsetOutOfBounds',
    );
  });

  test("an exposure offset is in thousandths in libcamera's range", () async {
    final app = App()..daemon.controls['exposureBias'] = 100;
    final lens = (await app.open()).lens;
    expect(await lens.setExposureOffset(0.2504), 0.25);
    expect(app.daemon.controls['exposureBias'], 250);
  });
}
