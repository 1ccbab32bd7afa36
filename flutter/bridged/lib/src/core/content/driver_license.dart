part of 'content.dart';

enum LicenseSex { male, female, unspecified }

/// An AAMVA driving licence or ID card.
final class DriverLicenseContent extends BarcodeContent {
  DriverLicenseContent._(WireMap map)
    : documentType = map.get('documentType'),
      version = map.get('version'),
      issuer = map.get('issuer'),
      number = map.get('number'),
      firstName = map.get('firstName'),
      middleName = map.get('middleName'),
      lastName = map.get('lastName'),
      suffix = map.get('suffix'),
      sex = map.choice('sex', LicenseSex.values),
      birthDate = map.date('birthDate'),
      issueDate = map.date('issueDate'),
      expiryDate = map.date('expiryDate'),
      street = map.get('street'),
      street2 = map.get('street2'),
      city = map.get('city'),
      state = map.get('state'),
      postalCode = map.get('postalCode'),
      country = map.get('country'),
      fields = Map.unmodifiable(map.get<Map<Object?, Object?>>('fields'));

  /// `DL`, `ID`, or `EN` for an enhanced licence.
  final String documentType;

  /// Of the AAMVA standard.
  final int version;
  final String issuer, number;
  final String? firstName, middleName, lastName, suffix;
  final LicenseSex? sex;
  final DateTime? birthDate, issueDate, expiryDate;
  final String? street, street2, city, state, postalCode, country;

  /// Every element as written, by its three-letter id.
  final Map<String, String> fields;
}
