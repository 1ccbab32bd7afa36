import BridgeClient
import Testing

struct CalendarEventTests {
  private static func event(_ lines: String...) -> String {
    (["BEGIN:VEVENT"] + lines + ["END:VEVENT"]).joined(separator: "\r\n")
  }

  static let events: [Case] = [
    (
      event(
        #"SUMMARY;LANGUAGE=en:Tea\, cake"#, "DTSTART:20300314T093000Z", "DTEND:20300314T100000Z",
        "LOCATION:Room 1",
        #"DESCRIPTION:one\Nt"#, "\two", #"ORGANIZER;CN="Sample: Sam":MAILTO:s@example.com"#,
        "STATUS:confirmed",
        "URL:https://example.com"),
      [
        "start": "2030-03-14T09:30:00Z", "end": "2030-03-14T10:00:00Z", "allDay": false,
        "summary": "Tea, cake",
        "location": "Room 1", "description": "one\ntwo", "organizer": "s@example.com", "status": "CONFIRMED",
        "url": "https://example.com",
      ]
    ),
    (
      event("DTSTART;VALUE=DATE:20300314", "DTEND;VALUE=DATE:20300315"),
      ["start": "2030-03-14", "end": "2030-03-15", "allDay": true]
    ),
    (event("DTSTART:2030-03-14T09:30"), ["start": "2030-03-14T09:30:00", "allDay": false]),
    // The zone's own DTSTART and the alarm's text are not the event's.
    (
      "BEGIN:VCALENDAR\nBEGIN:VTIMEZONE\nBEGIN:STANDARD\nDTSTART:19701025T030000\nEND:STANDARD\nEND:VTIMEZONE\n"
        + event(
          "BEGIN:VALARM", "DESCRIPTION:Ring", "END:VALARM", "DTSTART;TZID=Asia/Tokyo:20300314T170000",
          #"DTEND;TZID="America/Los_Angeles":20300314T100000"#) + "\nEND:VCALENDAR",
      [
        "start": "2030-03-14T17:00:00", "startTimeZone": "Asia/Tokyo", "end": "2030-03-14T10:00:00",
        "endTimeZone": "America/Los_Angeles", "allDay": false,
      ]
    ),
    (
      event("DTSTART:20301231T230000Z", "DURATION:P1DT1H2M3S"),
      ["start": "2030-12-31T23:00:00Z", "end": "2031-01-02T00:02:03Z", "duration": 90123, "allDay": false]
    ),
    (
      event("DTSTART:20320223", "DURATION:P1W"),
      ["start": "2032-02-23", "end": "2032-03-01", "duration": 604800, "allDay": true]
    ),
    (
      event("DTSTART;TZID=Europe/Berlin:20300331T013000", "DURATION:PT2H"),
      ["start": "2030-03-31T01:30:00", "startTimeZone": "Europe/Berlin", "duration": 7200, "allDay": false]
    ),
    (
      event("DTSTART;TZID=Europe/Berlin:20300330T120000", "DURATION:P1D"),
      [
        "start": "2030-03-30T12:00:00", "startTimeZone": "Europe/Berlin", "end": "2030-03-31T12:00:00",
        "endTimeZone": "Europe/Berlin", "duration": 86400, "allDay": false,
      ]
    ),
    (event("DTSTART:99991231", "DURATION:P1D"), ["start": "9999-12-31", "duration": 86400, "allDay": true]),
  ]

  @Test(arguments: events) func eventGivesItsFields(sample: Case) throws {
    try expect(parse(sample.text), is: "calendarEvent", sample.content)
  }

  @Test func foldsAfterEveryByteAreUndone() {
    let folded = "Fête 語😀".utf8.flatMap { [$0] + "\r\n ".utf8 }
    let bytes = Array("BEGIN:VEVENT\r\nDTSTART:20300314\r\nSUMMARY:".utf8) + folded + "\r\nEND:VEVENT".utf8
    #expect(parse(bytes: bytes)?.wire["summary"] == "Fête 語😀")
  }

  @Test(arguments: [
    "DTEND:20300314", "DTEND:20300313", "DTEND:20300332", "DTEND:20300315T100000", "DURATION:-P1D",
    "DURATION:P1M",
    "DURATION:PT", "DURATION:P1D1W", "DURATION:P99999999999999999999W",
  ])
  func unusableEndIsLeftOut(line: String) throws {
    try expect(
      parse(Self.event("DTSTART:20300314", line)), is: "calendarEvent",
      ["start": "2030-03-14", "allDay": true])
  }

  @Test(arguments: ["", "21000229", "20300314T240000", "20300314T093000+0100", "20300314T", "tomorrow"])
  func eventWithNoValidStartIsPlainText(start: String) {
    #expect(parse(Self.event("SUMMARY:x", "DTSTART:\(start)")) == nil)
  }
}
