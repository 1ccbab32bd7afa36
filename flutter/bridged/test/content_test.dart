import 'package:bridged/core.dart';
import 'package:flutter_test/flutter_test.dart';

import 'content_samples.dart';
import 'fake_daemon.dart';
import 'manual.dart';

BarcodeContent? _read(Map<Object?, Object?> content) =>
    Barcode.fromWire({...wireBarcode('a'), 'content': content}).content;

T _sample<T>(String type) => _read(sampleContent(type)) as T;

void main() {
  final page = Page('docs/content.md');

  test('every type and key in docs/content.md is read', () {
    expect(
      page.keys('Structured content').skip(1).toList(),
      contentSamples.keys.toList(),
    );
    for (final type in contentSamples.keys) {
      final map = WatchedMap(sampleContent(type));
      expect(_read(map) != null, true, reason: type);
      if (type == 'product') continue;
      map.expectRead(page.keys(type == 'isbn' ? 'isbn and product' : type));
    }
    for (final (type, key) in [('contact', 'addresses'), ('gs1', 'measures')]) {
      final inner = WatchedMap(
        (contentSamples[type]![key] as List<Map<String, Object?>>).single,
      );
      _read({
        ...sampleContent(type),
        key: [inner],
      });
      inner.expectRead(page.keys(type, table: 1));
    }
  });

  test('dates, durations and choices become Dart types', () {
    final event = _sample<CalendarEventContent>('calendarEvent');
    expect(
      [event.start, event.end, event.duration?.inMinutes],
      [DateTime.utc(2030, 3, 14, 9, 30), DateTime(2030, 3, 14, 11), 90],
    );
    expect(_sample<WifiContent>('wifi').security, WifiSecurity.wpa3);
    final licence = _sample<DriverLicenseContent>('driverLicense');
    expect(
      [licence.sex, licence.birthDate, licence.fields['DBA']],
      [LicenseSex.female, DateTime(1990, 2, 3), '06072030'],
    );
    final contact = _sample<ContactContent>('contact');
    expect(contact.phones.map((phone) => phone.kind).toList(), [
      ContactKind.mobile,
      ContactKind.fax,
      null,
    ]);
    expect(
      [contact.name?.last, contact.addresses.single.city],
      ['Lee', 'Leeds'],
    );
    final gs1 = _sample<Gs1Content>('gs1');
    expect(gs1.elements, [
      (ai: '17', value: '300607', date: DateTime(2030, 6, 7)),
    ]);
    expect(gs1.unknownElements, ['8999X']);
    expect(gs1.measures, [
      (
        ai: '3103',
        quantity: 'netWeight',
        value: 1.25,
        unit: 'kg',
        isLogistic: false,
      ),
    ]);
  });

  test('content that is absent or newer than the package is plain text', () {
    expect(Barcode.fromWire(wireBarcode('a')).content, null);
    expect(_read({'type': 'boardingPass'}), null);
    final wifi =
        _read({
              'type': 'wifi',
              'ssid': 's',
              'security': 'wpa9',
              'hidden': false,
            })
            as WifiContent;
    expect([wifi.security, wifi.password], [WifiSecurity.unknown, null]);
  });
}
