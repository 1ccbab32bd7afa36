part of 'content.dart';

/// What a number or an address is for. Only a number can be [mobile] or [fax].
enum ContactKind { mobile, fax, work, home }

typedef ContactName =
    ({
      String? formatted,
      String? prefix,
      String? first,
      String? middle,
      String? last,
      String? suffix,
      String? pronunciation,
    });
typedef ContactPhone = ({String number, ContactKind? kind});
typedef ContactEmail = ({String address, ContactKind? kind});

final class ContactAddress {
  ContactAddress._(WireMap map)
    : lines = map.strings('lines'),
      kind = _kind(map),
      poBox = map.get('poBox'),
      extended = map.get('extended'),
      street = map.get('street'),
      city = map.get('city'),
      region = map.get('region'),
      postalCode = map.get('postalCode'),
      country = map.get('country');

  final List<String> lines;
  final ContactKind? kind;

  /// Only where the card tells them apart.
  final String? poBox, extended, street, city, region, postalCode, country;
}

/// A vCard or a MECARD.
final class ContactContent extends BarcodeContent {
  ContactContent._(WireMap map)
    : name = _name(map.map('name')),
      nickname = map.get('nickname'),
      organization = map.get('organization'),
      department = map.get('department'),
      title = map.get('title'),
      note = map.get('note'),
      birthday = map.date('birthday'),
      phones = map.list(
        'phones',
        (phone) => (number: phone.get('number'), kind: _kind(phone)),
      ),
      emails = map.list(
        'emails',
        (email) => (address: email.get('address'), kind: _kind(email)),
      ),
      addresses = map.list('addresses', ContactAddress._),
      urls = map.strings('urls');

  final ContactName? name;
  final String? nickname, organization, department, title, note;
  final DateTime? birthday;
  final List<ContactPhone> phones;
  final List<ContactEmail> emails;
  final List<ContactAddress> addresses;
  final List<String> urls;
}

ContactKind? _kind(WireMap map) => map.choice('kind', ContactKind.values);

ContactName? _name(WireMap? map) {
  if (map == null) return null;
  return (
    formatted: map.get('formatted'),
    prefix: map.get('prefix'),
    first: map.get('first'),
    middle: map.get('middle'),
    last: map.get('last'),
    suffix: map.get('suffix'),
    pronunciation: map.get('pronunciation'),
  );
}
