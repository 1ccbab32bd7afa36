import 'dart:io';

import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:mobile_scanner_bridged/src/core/capture.dart';
import 'package:mobile_scanner_bridged/src/core/format_filter.dart';

import '../../bridged/test/content_samples.dart';
import 'app.dart';

Map<String, Object?>? _native(
  Map<String, Object?> keys, {
  String text = 'text',
  List<int> formats = const [],
}) =>
    Capture([
      Barcode.fromWire({...wireBarcode(text), ...keys}),
    ], FormatFilter(formats)).barcodes.firstOrNull;

const Map<String, int> _numbers = {
  'CODE_128': 1,
  'CODE_39': 2,
  'CODE_93': 4,
  'CODABAR': 8,
  'DATAMATRIX': 16,
  'EAN_13': 32,
  'EAN_8': 64,
  'ITF': 128,
  'QR_CODE': 256,
  'UPC_A': 512,
  'UPC_E': 1024,
  'PDF417': 2048,
  'AZTEC': 4096,
  'MAXICODE': 8192,
  'MICRO_QR': 16384,
  'GS1_DATABAR': 32768,
  'GS1_DATABAR_EXPANDED': 65536,
  'GS1_DATABAR_LIMITED': 131072,
};

/// For each of [contentSamples], the barcode's `type`, its `displayValue`, and its typed field.
const Map<String, (int, String, Map<String, Object?>)> _typed = {
  'url': (
    8,
    'https://example.org/a',
    {
      'url': {'url': 'https://example.org/a', 'title': 'A'},
    },
  ),
  'wifi': (
    9,
    'Guest;2',
    {
      'wifi': {'ssid': 'Guest;2', 'password': 'sample', 'encryptionType': 2},
    },
  ),
  'email': (
    2,
    'a@example.org',
    {
      'email': {
        'address': 'a@example.org,b@example.org',
        'subject': 'Hi',
        'body': 'Text',
      },
    },
  ),
  'phone': (
    4,
    '+1-555-0100',
    {
      'phone': {'number': '+1-555-0100'},
    },
  ),
  'sms': (
    6,
    'text',
    {
      'sms': {'phoneNumber': '555,556', 'message': 'Stop'},
    },
  ),
  'geo': (
    10,
    'text',
    {
      'geoPoint': {'latitude': 48.0, 'longitude': -2.5},
    },
  ),
  'contact': (
    1,
    'Dr Ann B Lee Jr',
    {
      'contactInfo': {
        'name': {
          'formattedName': 'Dr Ann B Lee Jr',
          'prefix': 'Dr',
          'first': 'Ann',
          'middle': 'B',
          'last': 'Lee',
          'suffix': 'Jr',
          'pronunciation': 'an li',
        },
        'organization': 'Acme',
        'title': 'Chief',
        'phones': [
          {'number': '1', 'type': 4},
          {'number': '2', 'type': 3},
          {'number': '3', 'type': 0},
        ],
        'emails': [
          {'address': 'ann@example.org', 'type': 1},
        ],
        'addresses': [
          {
            'addressLines': ['1 High St', 'Leeds'],
            'type': 2,
          },
        ],
        'urls': ['https://example.org'],
      },
    },
  ),
  'calendarEvent': (
    11,
    'Talk',
    {
      'calendarEvent': {
        'start': '2030-03-14T09:30:00.000Z',
        // The sample's zone does not exist.
        'end': null,
        'summary': 'Talk',
        'description': 'Long',
        'location': 'Hall',
        'organizer': 'o@example.org',
        'status': 'CONFIRMED',
      },
    },
  ),
  'isbn': (3, 'text', {}),
  'product': (5, 'text', {}),
  'driverLicense': (
    12,
    'text',
    {
      'driverLicense': {
        'documentType': 'DL',
        'licenseNumber': 'T123',
        'firstName': 'Ann',
        'middleName': 'B',
        'lastName': 'Lee',
        'gender': '2',
        'birthDate': '02031990',
        'issueDate': '04052020',
        'expiryDate': '06072030',
        'addressStreet': '1 Main St',
        'addressCity': 'Richmond',
        'addressState': 'VA',
        'addressZip': '23269',
        'issuingCountry': 'USA',
      },
    },
  ),
  'gs1': (
    8,
    'text',
    {
      'url': {'url': 'https://example.org/01/04006381333931'},
    },
  ),
};

void main() {
  test('coordinates and sizes are doubles, and a size is along the sides', () {
    final code =
        _native({
          'x1': 10,
          'y1': 10,
          'x2': 40,
          'y2': 50,
          'x3': 32,
          'y3': 56,
          'x4': 2,
          'y4': 16,
        }, text: 'é')!;
    // An int equals its double, but prints differently.
    expect(
      '${code['corners']}',
      '[{x: 10.0, y: 10.0}, {x: 40.0, y: 50.0}, {x: 32.0, y: 56.0}, {x: 2.0, y: 16.0}]',
    );
    expect('${code['size']}', '{width: 50.0, height: 10.0}');
    expect(
      [code['rawValue'], code['displayValue'], code['type']],
      ['é', 'é', 7],
    );
    expect(code['rawBytes'], [0xC3, 0xA9]);
  });

  test(
    'each format has its number in both directions, and any other is -1',
    () {
      for (final format in BarcodeFormat.values) {
        final number = _numbers[format.wireName];
        expect(_native({'format': format.wireName})?['format'], number ?? -1);
        if (number != null) {
          expect(FormatFilter([number]).formats?.toList(), [format]);
        }
      }
    },
  );

  test('no formats, `all` and `unknown` ask for everything', () {
    for (final numbers in [
      <int>[],
      [0],
      [256, 0],
      [-1],
    ]) {
      expect(FormatFilter(numbers).formats, null, reason: '$numbers');
    }
  });

  test(
    'a number that names no format is ignored, unless it is the only one',
    () {
      const unheardOf = 1 << 20;
      expect(FormatFilter([unheardOf, 64]).formats, {BarcodeFormat.ean8});
      expect(() => FormatFilter([unheardOf]), throwsA(isA<ScannerException>()));
    },
  );

  test('ITF is reported as the variant that was asked for', () {
    Object? number(String text, List<int> formats) =>
        _native({'format': 'ITF'}, text: text, formats: formats)?['format'];
    expect(number('123457', [126]), 126);
    expect(number('123457', [126, 127]), 127);
    expect(number('123456', [126, 127]), 126);
    expect(number('123456', [127]), null);
    expect(number('123456', [126, 128]), 128);
  });

  for (final name in contentSamples.keys) {
    test('$name content fills its typed field', () {
      final (type, displayValue, field) = _typed[name]!;
      final code = _native({'content': sampleContent(name)})!;
      [
        'format',
        'rawValue',
        'rawBytes',
        'corners',
        'size',
      ].forEach(code.remove);
      expect(code, {'type': type, 'displayValue': displayValue, ...field});
    });
  }

  test(
    'GS1 element strings are text, and a duration gives an event its end',
    () {
      expect(
        _native({'content': sampleContent('gs1')..remove('url')})?['type'],
        7,
      );
      final event =
          _native({
            'content': sampleContent('calendarEvent')..remove('end'),
          })?['calendarEvent'];
      expect(
        (event as Map<String, Object?>)['end'],
        '2030-03-14T11:00:00.000Z',
      );
    },
  );

  test("a Codabar's raw value has its start and stop letters", () {
    final code = _native({
      'format': 'CODABAR',
      'text': '123',
      'startStop': 'AB',
    });
    expect([code?['rawValue'], code?['displayValue']], ['A123B', '123']);
  });

  const moments = {
    ('2030-01-14T09:30:00', 'Europe/Paris'): '2030-01-14T08:30:00.000Z',
    ('2030-07-14T09:30:00', 'Europe/Paris'): '2030-07-14T07:30:00.000Z',
    ('2090-07-14T09:30:00', 'Asia/Kathmandu'): '2090-07-14T03:45:00.000Z',
    ('2090-07-14T09:30:00', '/mozilla.org/20050126_1/America/New_York'):
        '2090-07-14T13:30:00.000Z',
    // The examples of RFC 5545, 3.3.5: a time that comes twice, and one that is skipped.
    ('2007-11-04T01:30:00', 'America/New_York'): '2007-11-04T05:30:00.000Z',
    ('2007-03-11T02:30:00', 'America/New_York'): '2007-03-11T07:30:00.000Z',
    ('2030-01-14T09:30:00', null): '2030-01-14T09:30:00.000',
    ('2030-01-14T09:30:00', 'Mars/Olympus'): null,
    ('2030-01-14T09:30:00', 'Europe'): null,
    ('2030-01-14T09:30:00', '../../../etc/passwd'): null,
  };
  for (final MapEntry(key: (time, zone), value: moment) in moments.entries) {
    test('an event at $time in $zone is at $moment', () {
      final content = {
        ...sampleContent('calendarEvent'),
        'start': time,
        'end': time,
        'startTimeZone': zone,
        'endTimeZone': zone,
      };
      final event =
          _native({'content': content})?['calendarEvent']
              as Map<String, Object?>;
      expect([event['start'], event['end']], [moment, moment]);
    });
  }

  test(
    'analyzeImage sends the file with its own formats, and gives null for no codes',
    () async {
      final app = App();
      final file = File('pubspec.yaml');
      await app.start({
        'formats': [1],
      });
      await app.session.setWindow((left: 0, top: 0, right: 0.5, bottom: 0.5));
      app.daemon.results['analyzeImage'] = [wireBarcode('a')];
      final capture = await app.session.analyzeImage(file.path, [256]);
      expect(capture?.barcodes.single['rawValue'], 'a');
      final sent = app.daemon.arguments['analyzeImage'] as Map<String, Object?>;
      expect(
        [sent['bytes'], sent['formats'], sent['scanWindow']],
        [
          file.readAsBytesSync(),
          ['QR_CODE'],
          null,
        ],
      );
      app.daemon.results['analyzeImage'] = <Object?>[];
      expect(await app.session.analyzeImage(file.path, []), null);
      final error = await thrownBy<ScannerException>(
        app.session.analyzeImage('${file.path}.absent', []),
      );
      expect(
        error.message,
        'Cannot read ${file.path}.absent: No such file or directory.',
      );
    },
  );
}
