import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/core/phone_controls.dart';

import 'app.dart';

void main() {
  test(
    'a camera without controls has no torch, and ignores zoom and focus',
    () async {
      final app = App();
      final zooms = record(app.session.controls.zoomScales);
      expect(
        (await app.start({'torch': true, 'initialZoom': 0.5})).torch,
        Torch.unavailable,
      );
      await app.session.toggleTorch();
      await app.session.setZoom(1);
      await app.session.focus();
      await app.session.stop();
      expect(app.daemon.calls.contains('setControls'), false);
      expect(zooms, [0.0, 0.0]);
    },
  );

  test('the torch starts as asked, toggles, and is off after a stop', () async {
    final app = App()..daemon.controls['torch'] = false;
    final states = record(app.session.controls.torchStates);
    expect((await app.start({'torch': true})).torch, Torch.on);
    await app.session.toggleTorch();
    expect(app.daemon.controls['torch'], false);
    await app.session.toggleTorch();
    expect(app.daemon.controls['torch'], true);
    await app.session.stop();
    expect(app.daemon.controls['torch'], false);
    expect(states, [Torch.off, Torch.on]);
  });

  test('a torch that was left on goes off, and stays off', () async {
    final app = App()..daemon.controls['torch'] = true;
    expect((await app.start()).torch, Torch.off);
    await app.session.pause();
    expect(app.daemon.controls['torch'], false);
  });

  test(
    "a zoom scale spans the camera's range, and a stop puts the zoom back",
    () async {
      final app = App()..daemon.controls['zoom'] = 140;
      final zooms = record(app.session.controls.zoomScales);
      await app.start({'initialZoom': 0.25});
      expect(app.daemon.controls['zoom'], 200);
      await app.session.setZoom(7);
      expect(app.daemon.controls['zoom'], 500);
      await app.session.stop();
      await app.start();
      expect(zooms, [0.25, 1.0, 0.1]);
    },
  );

  test('a tap presses the focus button, or else turns autofocus on', () async {
    final app = App()..daemon.controls['autoFocus'] = false;
    await app.start();
    await app.session.focus();
    expect(app.daemon.controls['autoFocus'], true);
    app.daemon.controls['autoFocusStart'] = null;
    await app.start();
    await app.session.focus();
    expect(app.daemon.arguments['setControls'], {
      'controls': {'autoFocusStart': true},
    });
    expect(app.daemon.controls['autoFocus'], false);
  });

  test('a control that fails does not fail a start or a stop', () async {
    final app = App()..daemon.controls['torch'] = false;
    app.daemon.failures['setControls'] = noCamera;
    expect((await app.start({'torch': true})).torch, Torch.off);
    await app.session.stop();
    expect(app.daemon.camera, null);
  });
}
