import 'dart:async';
import 'dart:typed_data';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'app.dart';

const ScanWindow _rightHalf = (left: 0.5, top: 0, right: 1, bottom: 1);
final Map<String, Object?> _picture = {
  'bytes': Uint8List.fromList([1, 2]),
  'width': 640,
  'height': 480,
  'frame': 7,
};

/// A code for each letter, as a live scan gives them.
List<Object?> _framed(String letters) => [
  for (final letter in letters.split('')) {...wireBarcode(letter), 'frame': 7},
];

Future<void> _showLeftAndRight(App app) {
  app.daemon.report([codeAt('L', 318, 100), codeAt('R', 322, 100)]);
  return pump();
}

void main() {
  test(
    'unrestricted reports every frame that has a code, with the size of the frames',
    () async {
      final app = App();
      await app.start();
      await app.show(['', 'a', 'a', '']);
      app.daemon.announce({'state': 'resized', 'width': 800, 'height': 600});
      await app.show(['ab']);
      expect(app.texts, ['a', 'a', 'ab']);
      expect(
        '${app.captures.first.toNative()['image']}',
        '{bytes: null, width: 640.0, height: 480.0}',
      );
      expect(
        [app.captures.last.width, app.captures.last.height],
        [800.0, 600.0],
      );
    },
  );

  test(
    'noDuplicates reports a code again only after another, or after a new start',
    () async {
      final app = App();
      await app.start({'speed': 0});
      await app.show(['a', 'a', '', 'a', 'b', 'a', 'ab', 'a', 'ba', 'b']);
      await app.start({'speed': 0});
      await app.show(['b']);
      expect(app.texts, ['a', 'b', 'a', 'ab', 'b']);
    },
  );

  test('normal rests for the timeout after each capture', () async {
    final app = App();
    await app.start({'speed': 1, 'timeout': 250});
    for (final (text, milliseconds) in [
      ('a', 0),
      ('b', 249),
      ('c', 250),
      ('d', 499),
    ]) {
      app.daemon.report([
        {...wireBarcode(text), 'timestamp': 1000 * milliseconds},
      ]);
      await pump();
    }
    expect(app.texts, ['a', 'c']);
  });

  test(
    'nothing is reported before the widget has had the chance to set its window',
    () async {
      final layout = Completer<void>();
      final app = App()..layout = layout.future;
      await app.start();
      await _showLeftAndRight(app);
      expect(app.texts, isEmpty);
      unawaited(app.session.setWindow(_rightHalf));
      layout.complete();
      await pump();
      expect(app.texts, ['R']);
      expect(app.daemon.scanOptions['scanWindow'], [0.5, 0.0, 1.0, 1.0]);
    },
  );

  test('a window outlasts a stop and a pause, but not a dispose', () async {
    final app = App();
    await app.start();
    await app.session.setWindow(_rightHalf);
    for (final end in [
      app.session.stop,
      app.session.pause,
      app.session.dispose,
    ]) {
      await end();
      await app.start();
      await _showLeftAndRight(app);
    }
    expect(app.texts, ['R', 'R', 'LR']);
  });

  test(
    'a window that misses the texture hides every code, and is not sent',
    () async {
      final app = App();
      await app.start();
      for (final left in [1.5, double.nan]) {
        await app.session.setWindow((left: left, top: 0, right: 1, bottom: 1));
        await _showLeftAndRight(app);
        expect(app.daemon.scanOptions['scanWindow'], null);
      }
      await app.session.setWindow((left: -1, top: -1, right: 0.5, bottom: 2));
      await _showLeftAndRight(app);
      expect(app.daemon.scanOptions['scanWindow'], [0.0, 0.0, 0.5, 1.0]);
      expect(app.texts, ['L']);
    },
  );

  test("returnImage asks for the code's own frame", () async {
    final app = App();
    await app.start({'speed': 0, 'returnImage': true});
    app.daemon.results['takePicture'] = _picture;
    app.daemon.report([
      {...wireBarcode('a'), 'frame': 7},
    ]);
    await pump();
    expect(app.daemon.arguments['takePicture'], {'frame': 7});
    expect(app.captures.single.image, [1, 2]);
  });

  test(
    'no code is skipped while a picture is being made, and repeats do not queue up',
    () async {
      final app = App()..daemon.results['takePicture'] = _picture;
      await app.start({'returnImage': true});
      for (final frame in ['a', 'a', 'b', 'ab', 'bc']) {
        app.daemon.report(_framed(frame));
      }
      await pump();
      expect(app.texts, ['a', 'b', 'bc']);
      expect(
        app.captures.map((capture) => capture.image),
        everyElement([1, 2]),
      );
    },
  );

  test(
    'a code whose frame is no longer kept comes without a picture, and none comes after a stop',
    () async {
      final app = App();
      await app.start({'returnImage': true});
      app.daemon.report(_framed('a'));
      await pump();
      app.daemon.report(_framed('b'));
      await app.session.stop();
      await pump();
      expect([app.texts.single, app.captures.single.image], ['a', null]);
    },
  );

  test(
    'a camera that is lost before the first layout is an error too',
    () async {
      final layout = Completer<void>();
      final app = App()..layout = layout.future;
      await app.start();
      app.daemon.announce({'state': 'lost', 'message': 'Stalled'});
      await pump();
      layout.complete();
      await pump();
      expect((app.errors.single as ScannerException).message, 'Stalled');
    },
  );

  test(
    'a picture that cannot be encoded is an error, and the code is still reported',
    () async {
      const failure = ScannerException(ScannerErrorCode.badImage, 'No JPEG');
      final app = App()..daemon.failures['takePicture'] = failure;
      await app.start({'returnImage': true});
      app.daemon.report(_framed('a'));
      await pump();
      expect(
        [app.errors, app.texts],
        [
          [failure],
          ['a'],
        ],
      );
    },
  );

  test(
    'a lost camera is an error on the stream, and scanning resumes',
    () async {
      final app = App();
      await app.start();
      app.daemon
        ..announce({'state': 'lost', 'message': 'Unplugged'})
        ..announce({'state': 'back'});
      await app.show(['a']);
      expect((app.errors.single as ScannerException).message, 'Unplugged');
      expect(app.texts, ['a']);
    },
  );
}
