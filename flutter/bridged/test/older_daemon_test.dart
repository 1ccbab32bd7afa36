import 'dart:typed_data';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'fake_daemon.dart';
import 'waiting.dart';

FakeDaemon _firstRelease() =>
    FakeDaemon()
      ..unknownOptions.addAll(['scanning', 'hints', 'charset'])
      ..results['getStatus'] = {'pid': 1};

void main() {
  test('a later option is sent only once it is set, and then reset', () async {
    final daemon = FakeDaemon();
    final scanner = daemon.scanner();
    await scanner.start();
    expect(
      daemon.scanOptions.keys,
      isNot(anyElement(isIn(_firstRelease().unknownOptions))),
    );
    await scanner.configure(const ScanOptions(scanning: false, charset: 'GBK'));
    expect(
      [daemon.scanOptions['scanning'], daemon.scanOptions['charset']],
      [false, 'GBK'],
    );
    await daemon.scanner().start();
    expect(
      [daemon.scanOptions['scanning'], daemon.scanOptions['charset']],
      [null, null],
    );
  });

  test('analyzeImage leaves the charset of the camera alone', () async {
    final daemon = FakeDaemon()..results['analyzeImage'] = [wireBarcode('a')];
    final scanner = daemon.scanner(scan: const ScanOptions(charset: 'GBK'));
    await scanner.start();
    await scanner.analyzeImage(Uint8List(1));
    expect(
      (daemon.arguments['analyzeImage'] as Map<Object?, Object?>)['charset'],
      'GBK',
    );
    expect(daemon.scanOptions['charset'], 'GBK');
  });

  test('scanning goes off and on, and hints do no harm', () async {
    final daemon = _firstRelease();
    final scanner = daemon.scanner(scan: const ScanOptions(hints: true));
    final texts = record(scanner.barcodes.map((found) => found.single.text));
    await scanner.start();
    for (final isOn in [false, true]) {
      await scanner.configure(ScanOptions(scanning: isOn));
      daemon.detect(['$isOn']);
    }
    await pump();
    expect(texts, ['true']);
  });

  test('a refused option does not spoil later calls', () async {
    final daemon = _firstRelease();
    final scanner = daemon.scanner();
    await scanner.start();
    await thrownBy<ScannerException>(
      scanner.configure(const ScanOptions(charset: 'GBK')),
    );
    await scanner.configure(const ScanOptions(maxBarcodes: 2));
    expect(daemon.scanOptions['maxBarcodes'], 2);
  });

  test('later formats are named only to a daemon that knows them', () async {
    const scan = ScanOptions(
      formats: {BarcodeFormat.ean8, BarcodeFormat.gs1DataBarLimited},
    );
    final old = _firstRelease();
    await old.scanner(scan: scan).start();
    expect(old.scanOptions['formats'], ['EAN_8']);
    final current =
        FakeDaemon()
          ..results['getStatus'] = {
            'formats': ['EAN_8'],
          };
    await current.scanner(scan: scan).start();
    expect(current.scanOptions['formats'], ['EAN_8', 'GS1_DATABAR_LIMITED']);
  });
}
