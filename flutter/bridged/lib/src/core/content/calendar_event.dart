part of 'content.dart';

final class CalendarEventContent extends BarcodeContent {
  CalendarEventContent._(WireMap map)
    : start = DateTime.parse(map.get('start')),
      end = map.date('end'),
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

  /// Unless it is UTC, this is the time on the clocks of [startTimeZone], or else on local ones.
  final DateTime start;

  /// Like [start], and exclusive.
  final DateTime? end;

  /// Names, such as `Europe/Paris`. They are not applied to the times.
  final String? startTimeZone, endTimeZone;
  final bool isAllDay;
  final Duration? duration;
  final String? summary, description, location, url, organizer, status;
}
