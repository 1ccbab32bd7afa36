// Dart knows only UTC and local time. GLib, which every Flutter app on Linux has loaded, reads the system's zones.
import 'dart:convert';
import 'dart:ffi';
import 'dart:io';

const String _database = '/usr/share/zoneinfo';

/// `G_TIME_TYPE_UNIVERSAL`.
const int _universalTime = 2;

/// Longer than any zone's offset, and shorter than the time between two changes of its clocks.
const Duration _reach = Duration(days: 1);

/// A part of a zone's name. A code is a stranger's text, so it must not lead out of [_database].
final RegExp _namePart = RegExp(r'^[A-Za-z][\w+-]*$');

final DynamicLibrary _glib = DynamicLibrary.open('libglib-2.0.so.0');
final Pointer<Uint8> Function(int) _allocate = _glib.lookupFunction<
  Pointer<Uint8> Function(Size),
  Pointer<Uint8> Function(int)
>('g_malloc0');
final void Function(Pointer<Uint8>) _free = _glib.lookupFunction<
  Void Function(Pointer<Uint8>),
  void Function(Pointer<Uint8>)
>('g_free');
final Pointer<Void> Function(Pointer<Uint8>) _openZone = _glib.lookupFunction<
  Pointer<Void> Function(Pointer<Uint8>),
  Pointer<Void> Function(Pointer<Uint8>)
>('g_time_zone_new_identifier');
final void Function(Pointer<Void>) _closeZone = _glib
    .lookupFunction<Void Function(Pointer<Void>), void Function(Pointer<Void>)>(
      'g_time_zone_unref',
    );
final int Function(Pointer<Void>, int, int) _findInterval = _glib
    .lookupFunction<
      Int Function(Pointer<Void>, Int, Int64),
      int Function(Pointer<Void>, int, int)
    >('g_time_zone_find_interval');
final int Function(Pointer<Void>, int) _offsetOfInterval = _glib.lookupFunction<
  Int32 Function(Pointer<Void>, Int),
  int Function(Pointer<Void>, int)
>('g_time_zone_get_offset');

/// The moment, in UTC, at which the clocks of [zoneName] show [clock], which is held as if in UTC.
/// Null if the machine does not know the zone.
///
/// As RFC 5545 has it, a time that comes twice is the first, and one that the clocks skip has the
/// offset from before they changed.
DateTime? momentInZone(DateTime clock, String zoneName) {
  final path = _zoneFile(zoneName);
  final zone = path == null ? nullptr : _open(path);
  if (zone == nullptr) return null;
  try {
    final before = _offsetAt(zone, clock.subtract(_reach));
    final after = _offsetAt(zone, clock.add(_reach));
    final offset = [before, after].firstWhere(
      (offset) => _offsetAt(zone, clock.subtract(offset)) == offset,
      orElse: () => before,
    );
    return clock.subtract(offset);
  } finally {
    _closeZone(zone);
  }
}

/// Some calendars put their own name first, as in `/mozilla.org/20050126_1/Europe/Paris`.
String? _zoneFile(String name) {
  // No name in the database has more parts than `America/Argentina/Salta`.
  const mostParts = 3;
  final lastParts =
      name
          .split('/')
          .reversed
          .takeWhile(_namePart.hasMatch)
          .take(mostParts)
          .toList();
  for (var count = lastParts.length; count > 0; count--) {
    final path = [_database, ...lastParts.sublist(0, count).reversed].join('/');
    if (_isZoneFile(path)) return path;
  }
  return null;
}

/// The folder also holds tables, which GLib would complain of.
bool _isZoneFile(String path) {
  try {
    return latin1.decode(File(path).readAsBytesSync()).startsWith('TZif');
  } on FileSystemException {
    return false;
  }
}

Pointer<Void> _open(String path) {
  final bytes = utf8.encode(path);
  final text = _allocate(bytes.length + 1);
  text.asTypedList(bytes.length).setAll(0, bytes);
  final zone = _openZone(text);
  _free(text);
  return zone;
}

Duration _offsetAt(Pointer<Void> zone, DateTime moment) {
  final seconds =
      moment.millisecondsSinceEpoch ~/ Duration.millisecondsPerSecond;
  final interval = _findInterval(zone, _universalTime, seconds);
  return Duration(seconds: _offsetOfInterval(zone, interval));
}
