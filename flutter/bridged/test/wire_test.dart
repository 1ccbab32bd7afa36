import 'dart:io';
import 'dart:math';
import 'dart:typed_data';

import 'package:bridged/src/core/barcode.dart';
import 'package:bridged/src/core/camera/camera_options.dart';
import 'package:bridged/src/core/options.dart';
import 'package:bridged/src/core/scanner_exception.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'manual.dart';

void main() {
  const camera = CameraOptions(
    device: 'a',
    width: 1,
    height: 2,
    fps: 7.5,
    rotation: 90,
    mirror: true,
  );

  test(
    'every option, format and error code in protocol.md has a name here',
    () {
      expect(
        camera.toWire().keys.toList()..sort(),
        protocol.keys('Camera options')..sort(),
      );
      expect(
        const ScanOptions().toWire().keys,
        containsAll(protocol.keys('Scan options')),
      );
      final formats = quoted(
        protocol
            .section('Barcodes')
            .firstWhere((line) => line.startsWith('| `format`')),
      ).skip(1);
      expect(formats, contains('QR_CODE'));
      expect(
        formats.map(BarcodeFormat.fromWire),
        isNot(contains(BarcodeFormat.unknown)),
      );
      final codes = protocol.keys('Errors').map(ScannerErrorCode.fromWire);
      expect(codes.contains(ScannerErrorCode.noCamera), true);
      expect(codes.contains(ScannerErrorCode.unknown), false);
    },
  );

  test(
    'the packages and the plugin ask for the daemon of their own release',
    () {
      String find(String path, String pattern) =>
          RegExp(
            pattern,
            multiLine: true,
          ).firstMatch(File('../../$path').readAsStringSync())![1]!;
      const header = 'flutter/bridged/linux/client/greeting.h';
      final needed = [
        find(header, r'NEEDED_MAJOR (\d+)'),
        find(header, r'NEEDED_MINOR (\d+)'),
      ].join('.');
      const packages = ['bridged', 'camera_bridged', 'mobile_scanner_bridged'];
      for (final package in packages) {
        expect(
          find('flutter/$package/pubspec.yaml', r'^version: (\d+\.\d+)'),
          needed,
        );
      }
    },
  );

  test('options take the types of the protocol', () {
    expect(const CameraOptions().toWire(), <String, Object?>{});
    expect(camera.toWire(), {
      'device': 'a',
      'width': 1,
      'height': 2,
      'fps': 7.5,
      'rotation': 90,
      'mirror': true,
    });
    const scan = ScanOptions(
      formats: {BarcodeFormat.itf, BarcodeFormat.ean13},
      scanWindow: (left: 0.1, top: 0.2, right: 0.8, bottom: 0.9),
      lengths: {
        BarcodeFormat.itf: {6, 14},
      },
      maxBarcodes: 3,
      report: ReportMode.once,
      forgetAfter: Duration(seconds: 2),
      stopAfterFirst: true,
    );
    expect(scan.toWire(), {
      'formats': ['ITF', 'EAN_13'],
      'scanWindow': [0.1, 0.2, 0.8, 0.9],
      'lengths': {
        'ITF': [6, 14],
      },
      'maxBarcodes': 3,
      'charset': null,
      'report': 'once',
      'forgetAfterMs': 2000,
      'stopAfterFirst': true,
      'scanning': true,
      'hints': false,
      'followItems': true,
    });
  });

  test('every key of a barcode is read', () {
    final code = Barcode.fromWire({
      ...wireBarcode('é'),
      'gs1': true,
      'gtin': '04006381333931',
      'addOn': '12',
      'startStop': 'AB',
      'assumedCharset': 'ISO-8859-1',
      'readerInit': true,
      'part': {'index': 1, 'count': 3, 'id': 'x'},
      'page': 2,
      'trackingId': 5,
      'frame': 6,
      'timestamp': 7000,
    });
    expect(
      [code.format, code.text, code.angle],
      [BarcodeFormat.qrCode, 'é', 90],
    );
    expect(code.bytes, [0xC3, 0xA9]);
    expect(code.corners, const [
      Point(1, 10),
      Point(2, 20),
      Point(3, 30),
      Point(4, 40),
    ]);
    expect([code.isGs1, code.gtin, code.addOn], [true, '04006381333931', '12']);
    expect(code.part, (index: 1, count: 3, id: 'x'));
    expect(code.page, 2);
    expect(
      [code.startStop, code.assumedCharset, code.readerInit],
      ['AB', 'ISO-8859-1', true],
    );
    expect(
      [code.trackingId, code.frame, code.timestamp?.inMilliseconds],
      [5, 6, 7],
    );
  });

  test("a newer daemon's formats, keys and errors are tolerated", () {
    final code = Barcode.fromWire({
      ...wireBarcode('a'),
      'format': 'DOTCODE',
      'grade': 4,
    });
    expect(
      [code.format, code.text, code.part],
      [BarcodeFormat.unknown, 'a', null],
    );
    expect(ScannerErrorCode.fromWire('too_hot'), ScannerErrorCode.unknown);
  });

  test('analyzeImage sends only the options that a picture takes', () async {
    final daemon = FakeDaemon()..results['analyzeImage'] = [wireBarcode('a')];
    final found = await daemon
        .scanner(scan: const ScanOptions(maxBarcodes: 2))
        .analyzeImage(Uint8List(1));
    expect(found.single.text, 'a');
    expect(daemon.calls, ['analyzeImage']);
    expect(daemon.arguments['analyzeImage'], {
      'bytes': [0],
      'formats': null,
      'scanWindow': null,
      'lengths': null,
      'maxBarcodes': 2,
      'charset': null,
    });
  });

  test('listCameras reads modes with and without a rate', () async {
    const mode = {'format': 'MJPG', 'width': 4, 'height': 3};
    final daemon = FakeDaemon();
    daemon.results['listCameras'] = [
      {
        'id': 'i',
        'path': 'p',
        'name': 'n',
        'error': 'e',
        'modes': [
          mode,
          {...mode, 'fps': 30.0},
        ],
      },
    ];
    final info = (await daemon.scanner().listCameras()).single;
    expect([info.id, info.path, info.name, info.error], ['i', 'p', 'n', 'e']);
    expect(info.modes, [
      (format: 'MJPG', width: 4, height: 3, fps: null),
      (format: 'MJPG', width: 4, height: 3, fps: 30.0),
    ]);
  });
}
