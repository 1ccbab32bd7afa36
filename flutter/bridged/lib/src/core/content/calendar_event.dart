part of 'content.dart';

final class CalendarEventContent extends BarcodeContent {
  CalendarEventContent._(WireMap map)
    : start = DateTime.parse(map.get('start')),
      end = map.date('end'),
      writtenStart = _asWritten(map.get('start'))!,
      writtenEnd = _asWritten(map.get('end')),
      startTimeZone = map.get('startTimeZone'),
      endTimeZone = map.get('endTimeZone'),
      isAllDay = map.get('allDay'),
      duration = switch (map.get<int?>('duration')) {
        null => null,
        final seconds => Duration(seconds: seconds),
      },
      summary = map.get('summary'),
      description = map.get('description'),
      location = map.get('location'),
      url = map.get('url'),
      organizer = map.get('organizer'),
      status = map.get('status');

  static DateTime? _asWritten(String? text) {
    if (text == null) return null;
    final time = text.contains('T') ? text : '${text}T00';
    return DateTime.tryParse(time.endsWith('Z') ? time : '${time}Z');
  }

  /// Unless it is UTC, this is the time on the clocks of [startTimeZone], or else on local ones.
  final DateTime start;

  /// Like [start], and exclusive.
  final DateTime? end;

  /// The date and time as the code spells them, held as if in UTC. Apply a zone
  /// to these: a local [DateTime] cannot hold an hour that local clocks skip.
  final DateTime writtenStart;
  final DateTime? writtenEnd;

  /// Names, such as `Europe/Paris`. They are not applied to the times.
  final String? startTimeZone, endTimeZone;
  final bool isAllDay;
  final Duration? duration;
  final String? summary, description, location, url, organizer, status;
}
