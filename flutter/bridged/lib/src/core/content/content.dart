import '../wire_map.dart';

part 'calendar_event.dart';
part 'contact.dart';
part 'driver_license.dart';
part 'gs1.dart';

/// What a payload means. It is what a stranger printed, so ask before acting on it.
sealed class BarcodeContent {
  /// Null for a type that is newer than this package.
  static BarcodeContent? fromWire(Object? content) {
    final map = WireMap(content);
    return switch (map.get<String>('type')) {
      'url' => UrlContent._(map),
      'wifi' => WifiContent._(map),
      'email' => EmailContent._(map),
      'phone' => PhoneContent._(map),
      'sms' => SmsContent._(map),
      'geo' => GeoContent._(map),
      'contact' => ContactContent._(map),
      'calendarEvent' => CalendarEventContent._(map),
      'isbn' => IsbnContent._(map),
      'product' => ProductContent._(map),
      'driverLicense' => DriverLicenseContent._(map),
      'gs1' => Gs1Content._(map),
      _ => null,
    };
  }
}

final class UrlContent extends BarcodeContent {
  UrlContent._(WireMap map) : url = map.get('url'), title = map.get('title');

  /// As written. A bookmark's may lack a scheme.
  final String url;
  final String? title;
}

/// [wpa] is also WPA2, and [eap] is an enterprise network.
enum WifiSecurity { open, wep, wpa, wpa3, eap, unknown }

final class WifiContent extends BarcodeContent {
  WifiContent._(WireMap map)
    : ssid = map.get('ssid'),
      security =
          map.choice('security', WifiSecurity.values) ?? WifiSecurity.unknown,
      password = map.get('password'),
      isHidden = map.get('hidden'),
      eapMethod = map.get('eapMethod'),
      phase2Method = map.get('phase2Method'),
      identity = map.get('identity'),
      anonymousIdentity = map.get('anonymousIdentity');

  final String ssid;
  final WifiSecurity security;
  final String? password;
  final bool isHidden;
  final String? eapMethod, phase2Method, identity, anonymousIdentity;
}

final class EmailContent extends BarcodeContent {
  EmailContent._(WireMap map)
    : to = map.strings('to'),
      cc = map.strings('cc'),
      bcc = map.strings('bcc'),
      subject = map.get('subject'),
      body = map.get('body');

  final List<String> to, cc, bcc;
  final String? subject, body;
}

final class PhoneContent extends BarcodeContent {
  PhoneContent._(WireMap map) : number = map.get('number');

  final String number;
}

final class SmsContent extends BarcodeContent {
  SmsContent._(WireMap map)
    : numbers = map.strings('numbers'),
      message = map.get('message');

  final List<String> numbers;
  final String? message;
}

final class GeoContent extends BarcodeContent {
  GeoContent._(WireMap map)
    : latitude = map.get('latitude'),
      longitude = map.get('longitude'),
      altitude = map.get('altitude'),
      uncertainty = map.get('uncertainty'),
      query = map.get('query');

  /// WGS 84 degrees.
  final double latitude, longitude;

  /// Metres.
  final double? altitude, uncertainty;

  /// A label or a search.
  final String? query;
}

final class ProductContent extends BarcodeContent {
  ProductContent._(WireMap map) : gtin = map.get('gtin');

  /// The item number as 14 digits.
  final String gtin;
}

final class IsbnContent extends BarcodeContent {
  IsbnContent._(WireMap map)
    : gtin = map.get('gtin'),
      isbn = map.get('isbn'),
      isbn10 = map.get('isbn10');

  /// 14 and 13 digits.
  final String gtin, isbn;
  final String? isbn10;
}
