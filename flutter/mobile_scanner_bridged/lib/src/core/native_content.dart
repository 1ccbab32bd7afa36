// Structured content, as the typed fields of mobile_scanner's `Barcode.fromNative`.
import 'package:bridged/core.dart';

import 'time_zones.dart';

/// mobile_scanner's `BarcodeType`, with its raw values. Each is named for the field that it fills.
enum _Type {
  contactInfo(1),
  email(2),
  isbn(3),
  phone(4),
  product(5),
  sms(6),
  text(7),
  url(8),
  wifi(9),
  geoPoint(10),
  calendarEvent(11),
  driverLicense(12);

  const _Type(this.number);

  final int number;
}

/// The `type`, and the field that goes with it.
Map<String, Object?> nativeContent(BarcodeContent? content) {
  final (type, field) = switch (content) {
    UrlContent(:final url, :final title) => (
      _Type.url,
      {'url': url, 'title': title},
    ),
    Gs1Content(:final url?) => (_Type.url, {'url': url}),
    WifiContent() => (_Type.wifi, _wifi(content)),
    EmailContent(:final to, :final subject, :final body) => (
      _Type.email,
      {
        'address': to.isEmpty ? null : to.join(','),
        'subject': subject,
        'body': body,
      },
    ),
    PhoneContent(:final number) => (_Type.phone, {'number': number}),
    SmsContent(:final numbers, :final message) => (
      _Type.sms,
      {'phoneNumber': numbers.join(','), 'message': message},
    ),
    GeoContent(:final latitude, :final longitude) => (
      _Type.geoPoint,
      {'latitude': latitude, 'longitude': longitude},
    ),
    ContactContent() => (_Type.contactInfo, _contact(content)),
    CalendarEventContent() => (_Type.calendarEvent, _event(content)),
    DriverLicenseContent() => (_Type.driverLicense, _licence(content)),
    IsbnContent() => (_Type.isbn, null),
    ProductContent() => (_Type.product, null),
    Gs1Content() || null => (_Type.text, null),
  };
  return {'type': type.number, if (field != null) type.name: field};
}

/// A short form for people, where the text itself is mostly syntax.
String? displayValue(BarcodeContent? content) => switch (content) {
  UrlContent(:final url) => url,
  WifiContent(:final ssid) => ssid,
  EmailContent(:final to) => to.firstOrNull,
  PhoneContent(:final number) => number,
  ContactContent(:final name) => name?.formatted,
  CalendarEventContent(:final summary) => summary,
  _ => null,
};

Map<String, Object?> _wifi(WifiContent wifi) => {
  'ssid': wifi.ssid,
  'password': wifi.password,
  'encryptionType': switch (wifi.security) {
    WifiSecurity.unknown => 0,
    WifiSecurity.open => 1,
    WifiSecurity.wpa || WifiSecurity.wpa3 || WifiSecurity.eap => 2,
    WifiSecurity.wep => 3,
  },
};

/// The types of phones, e-mails and addresses share their numbers.
int _kind(ContactKind? kind) => switch (kind) {
  null => 0,
  ContactKind.work => 1,
  ContactKind.home => 2,
  ContactKind.fax => 3,
  ContactKind.mobile => 4,
};

Map<String, Object?> _contact(ContactContent contact) => {
  if (contact.name case final name?)
    'name': {
      'formattedName': name.formatted,
      'prefix': name.prefix,
      'first': name.first,
      'middle': name.middle,
      'last': name.last,
      'suffix': name.suffix,
      'pronunciation': name.pronunciation,
    },
  'organization': contact.organization,
  'title': contact.title,
  'phones': [
    for (final phone in contact.phones)
      {'number': phone.number, 'type': _kind(phone.kind)},
  ],
  'emails': [
    for (final email in contact.emails)
      {'address': email.address, 'type': _kind(email.kind)},
  ],
  'addresses': [
    for (final address in contact.addresses)
      {'addressLines': address.lines, 'type': _kind(address.kind)},
  ],
  'urls': contact.urls,
};

/// An app is not told the zone, so one that is unknown gives no time instead of a wrong one.
DateTime? _moment(DateTime time, DateTime written, String? zone) =>
    zone == null || time.isUtc ? time : momentInZone(written, zone);

Map<String, Object?> _event(CalendarEventContent event) {
  final start = _moment(
    event.start,
    event.writtenStart,
    event.isAllDay ? null : event.startTimeZone,
  );
  final end = switch (event) {
    CalendarEventContent(:final end?, :final writtenEnd?) => _moment(
      end,
      writtenEnd,
      event.isAllDay ? null : event.endTimeZone,
    ),
    CalendarEventContent(:final duration?) => start?.add(duration),
    _ => null,
  };
  return {
    'start': start?.toIso8601String(),
    'end': end?.toIso8601String(),
    'summary': event.summary,
    'description': event.description,
    'location': event.location,
    'organizer': event.organizer,
    'status': event.status,
  };
}

/// Apps expect the dates and the sex as the card writes them.
Map<String, Object?> _licence(DriverLicenseContent licence) => {
  'documentType': licence.documentType,
  'licenseNumber': licence.number,
  'firstName': licence.firstName,
  'middleName': licence.middleName,
  'lastName': licence.lastName,
  'gender': switch (licence.sex) {
    null => null,
    LicenseSex.male => '1',
    LicenseSex.female => '2',
    LicenseSex.unspecified => '9',
  },
  'birthDate': licence.fields['DBB'],
  'issueDate': licence.fields['DBD'],
  'expiryDate': licence.fields['DBA'],
  'addressStreet': licence.street,
  'addressCity': licence.city,
  'addressState': licence.state,
  'addressZip': licence.postalCode,
  'issuingCountry': licence.country,
};
