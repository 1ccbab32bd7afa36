import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'manual.dart';

void main() {
  test('every key of a barcode and a camera in protocol.md is read', () {
    final barcode = WatchedMap(wireBarcode('a'));
    Barcode.fromWire(barcode);
    barcode.expectRead(protocol.keys('Barcodes'));
    final camera = WatchedMap(wireCamera('a', facing: 'back'));
    expect(CameraInfo.fromWire(camera).facing, Facing.back);
    camera.expectRead(protocol.keys('Cameras'));
  });

  test('getControls reads every key in protocol.md', () async {
    final zoom = WatchedMap({...wireControl('zoom', 150), 'default': 100});
    final daemon = FakeDaemon();
    daemon.results['getControls'] = [
      zoom,
      {
        ...wireControl('mains', 1),
        'type': 'menu',
        'inactive': true,
        'choices': [
          {'value': 1, 'label': '50 Hz'},
        ],
      },
      {...wireControl('area', null), 'type': 'rectangle'},
    ];
    final controls = await daemon.scanner().getControls();
    zoom.expectRead(protocol.keys('Controls'));
    expect(controls.values.map((control) => control.type).toList(), [
      ControlType.int,
      ControlType.menu,
      ControlType.unknown,
    ]);
    final CameraControl(:value, :defaultValue, :min, :max) = controls['zoom']!;
    expect([value, defaultValue, min, max], [150, 100, 100, 500]);
    expect(controls['mains']?.choices, [(value: 1, label: '50 Hz')]);
    expect(controls['mains']?.isInactive, true);
    expect(daemon.arguments['getControls'], <String, Object?>{});
  });

  test(
    "setControls goes to the scanner's own camera unless told otherwise",
    () async {
      final daemon = FakeDaemon()..controls['torch'] = false;
      final scanner = daemon.scanner(camera: const CameraOptions(device: 'a'));
      expect(
        (await scanner.setControls({'torch': true}))['torch']?.value,
        true,
      );
      expect(daemon.arguments['setControls'], {
        'controls': {'torch': true},
        'device': 'a',
      });
      await scanner.getControls(device: 'b');
      expect(daemon.arguments['getControls'], {'device': 'b'});
    },
  );

  test('getStatus reads every key in protocol.md', () async {
    const counts = {
      'framesCaptured': 9,
      'framesScanned': 8,
      'framesDropped': 2,
      'workerRestarts': 1,
    };
    final map = WatchedMap({
      ...counts,
      'versions': {'bridged': '1.0'},
      'formats': ['RMQR', 'DOTCODE'],
      'pid': 42,
      'uptimeMs': 3000,
      'clients': 4,
      'bufferedBytes': 5,
      'scanLatencyUs': {'median': 1000, 'p95': 2000, 'max': 3000},
      'cameras': [
        {...counts, 'path': 'demo', 'state': 'starting', 'clients': 1},
      ],
    });
    final daemon = FakeDaemon()..results['getStatus'] = map;
    final status = await daemon.scanner().getStatus();
    map.expectRead(protocol.keys('Status'));
    final FrameCounts(:captured, :scanned, :dropped, :scanLatency) =
        status.frames;
    expect(
      [captured, scanned, dropped, scanLatency?.p95.inMilliseconds],
      [9, 8, 2, 2],
    );
    expect([status.uptime.inSeconds, status.versions['bridged']], [3, '1.0']);
    expect(status.formats, {BarcodeFormat.rmqr});
    final camera = status.cameras.single;
    expect([camera.state, camera.frames.scanLatency], ['starting', null]);
  });

  test(
    'a pause releases the camera and holds the preview until a start or a stop',
    () async {
      final daemon = FakeDaemon();
      final scanner = daemon.scanner();
      for (final end in [scanner.start, scanner.stop]) {
        await scanner.start();
        final preview = scanner.state.preview;
        daemon.calls.clear();
        await scanner.pause();
        expect(daemon.calls, ['takePicture', 'holdPreview', 'stopCamera']);
        expect(daemon.arguments['takePicture'], {'hold': true});
        expect(daemon.arguments['holdPreview'], true);
        expect(
          scanner.state,
          ScannerState(ScannerStatus.paused, preview: preview),
        );
        await end();
        expect(
          [daemon.calls.last, daemon.arguments['holdPreview']],
          ['holdPreview', false],
        );
      }
      await scanner.pause();
      expect(scanner.state.status, ScannerStatus.stopped);
    },
  );
}
