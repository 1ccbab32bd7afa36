import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/core/camera_choice.dart';
import 'package:mobile_scanner_bridged/src/core/failure.dart';

import 'app.dart';

/// Each camera is named for its facing: `b`ack, `f`ront, `e`xternal, `i`nfrared, or `x` for one that
/// cannot be used.
String _choose(String cameras, Facing wanted) {
  final choice = chooseCamera([
    for (final id in cameras.split(' ').where((id) => id.isNotEmpty))
      CameraInfo.fromWire(
        wireCamera(
          id,
          facing: {'b': 'back', 'f': 'front'}[id[0]] ?? 'external',
          error: id[0] == 'x' ? 'Forbidden' : null,
        )..['infrared'] = id[0] == 'i',
      ),
  ], wanted);
  return '${choice.device} as ${choice.facing.name} of ${choice.cameraCount}';
}

Future<Failure> _failureOf(Future<Object?> Function() work) async {
  late Failure seen;
  await thrownBy<FormatException>(
    translateFailures(work, (failure) {
      seen = failure;
      return const FormatException();
    }),
  );
  return seen;
}

void main() {
  test(
    'a camera that faces the right way is preferred, and any other will do',
    () {
      expect(_choose('e f b', Facing.back), 'b as back of 3');
      expect(_choose('e b f', Facing.front), 'f as front of 3');
      expect(_choose('b f e', Facing.external), 'e as external of 3');
      expect(_choose('e', Facing.back), 'e as external of 1');
      expect(_choose('e', Facing.front), 'e as external of 1');
      expect(_choose('f', Facing.back), 'f as front of 1');
      expect(_choose('x e', Facing.back), 'e as external of 1');
    },
  );

  test('two cameras can be switched between, whichever way they face', () {
    expect(_choose('e1 e2', Facing.back), 'e1 as back of 2');
    expect(_choose('e1 e2', Facing.front), 'e2 as front of 2');
    expect(_choose('f e', Facing.back), 'e as back of 2');
    expect(_choose('e b', Facing.front), 'e as front of 2');
  });

  test('an infrared camera is used only if there is no other', () {
    expect(_choose('e i', Facing.back), 'e as external of 1');
    expect(_choose('e i', Facing.front), 'e as external of 1');
    expect(_choose('x i', Facing.back), 'i as external of 1');
  });

  test('with no usable camera, the daemon is left to say why', () {
    expect(_choose('x', Facing.back), 'x as external of 0');
    expect(_choose('', Facing.back), 'null as external of 0');
  });

  test('a start passes on the camera, the size and the formats', () async {
    final app = App();
    final view = await app.start({
      'cameraResolution': [720, 1280],
      'formats': [256, 32],
    });
    final camera = app.daemon.camera!;
    expect(
      [camera['device'], camera['formats'], camera['report']],
      [
        null,
        ['QR_CODE', 'EAN_13'],
        'continuous',
      ],
    );
    expect([view.width, view.height, view.cameraCount], [1280.0, 720.0, 1]);
    expect(app.session.textureId, app.daemon.textureId);
  });

  test('only a camera other than the first is named', () async {
    final app =
        App()
          ..daemon.results['listCameras'] = [wireCamera('a'), wireCamera('b')];
    await app.start({'facing': 0});
    expect(app.daemon.camera?['device'], 'b');
    await app.start({'facing': 1});
    expect(app.daemon.camera, isNot(contains('device')));
  });

  test(
    'a start takes over a running camera, without its options or its window',
    () async {
      final app = App();
      await app.start({
        'formats': [32],
        'cameraResolution': [320, 240],
      });
      await app.session.setWindow((left: 0.5, top: 0.5, right: 1, bottom: 1));
      expect((await app.start()).width, 640.0);
      expect(
        [
          app.daemon.scanOptions['formats'],
          app.daemon.scanOptions['scanWindow'],
        ],
        [null, null],
      );
      await app.show(['a']);
      expect(app.texts, ['a']);
    },
  );

  test(
    'a start reopens a camera that an earlier life of the app left running',
    () async {
      final app = App();
      app.daemon.camera = {'width': 320};
      expect((await app.start()).width, 640.0);
    },
  );

  test(
    'a pause keeps the view and a stop does not; both release the camera',
    () async {
      final app = App();
      await app.start();
      await app.session.pause();
      await app.show(['a']);
      expect(
        [
          app.daemon.camera,
          app.session.textureId,
          app.daemon.arguments['holdPreview'],
        ],
        [null, 1, true],
      );
      await app.start();
      await app.show(['b']);
      await app.session.stop();
      await app.show(['c']);
      expect(
        [
          app.daemon.camera,
          app.session.textureId,
          app.daemon.arguments['holdPreview'],
        ],
        [null, null, false],
      );
      expect(app.texts, ['b']);
    },
  );

  test(
    'a dispose during a start leaves the camera closed, and the session usable',
    () async {
      final app = App();
      await Future.wait([app.start(), app.session.dispose()]);
      expect(app.daemon.camera, null);
      await app.start();
      await app.show(['a']);
      expect(app.texts, ['a']);
    },
  );

  test(
    "each failure of a start has one of mobile_scanner's codes, and keeps its own",
    () async {
      for (final code in ScannerErrorCode.values) {
        final app = App();
        app.daemon.failures['startCamera'] = ScannerException(code, 'Why');
        final failure = await _failureOf(app.start);
        final kind =
            {
              'no_camera': 'unsupported',
              'unsupported': 'unsupported',
              'permission_denied': 'permissionDenied',
            }[code.wireName];
        expect(
          [failure.kind.name, failure.code, failure.message],
          [kind ?? 'genericError', code.wireName, 'Why'],
        );
      }
    },
  );

  test(
    'even an Error in a start is translated, and leaves the camera closed',
    () async {
      final app = App();
      app.daemon.results['getControls'] = 'nonsense';
      final failure = await _failureOf(app.start);
      expect(
        [failure.kind, failure.code, failure.message.contains('String')],
        [FailureKind.genericError, null, true],
      );
      expect([app.daemon.camera, app.session.textureId], [null, null]);
    },
  );

  test('the listener of a failed start hears nothing of a retry', () async {
    final app = App()..daemon.failures['startCamera'] = noCamera;
    await thrownBy<ScannerException>(app.start());
    app.daemon.failures.clear();
    final retried = record(app.session.captures);
    await app.start();
    await app.show(['a']);
    expect([app.captures.length, retried.length], [0, 1]);
  });

  test('hasCamera follows the list of cameras', () async {
    final app = App();
    expect(await app.session.hasCamera(), true);
    app.daemon.results['listCameras'] = <Object?>[];
    expect(await app.session.hasCamera(), false);
  });
}
