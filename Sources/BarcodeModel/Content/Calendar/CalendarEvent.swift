extension BarcodeContent {
  /// An appointment.
  public struct CalendarEvent: Equatable, Sendable {
    public var start: EventTime
    /// Exclusive. It is worked out from ``duration`` unless that would need a named zone's rules.
    public var end: EventTime?
    /// `DURATION`, in seconds.
    public var duration: Int?
    public var summary, description, location, url: String?
    /// Without `mailto:`.
    public var organizer: String?
    /// In capitals, such as `CONFIRMED`.
    public var status: String?
    /// Whether the event takes whole days.
    public var isAllDay: Bool { start.secondOfDay == nil }

    package init(start: EventTime) { self.start = start }
  }
}

extension BarcodeContent.CalendarEvent {
  /// The first `VEVENT`. Nil unless it has a valid start.
  init?(iCalendar lines: [ContentLine]) {
    guard let first = lines.first,
      first.marks("BEGIN", of: "VEVENT") || first.marks("BEGIN", of: "VCALENDAR"),
      let event = lines.component("VEVENT"), let start = Self.time("DTSTART", in: event)
    else { return nil }
    self.init(start: start)
    if let stated = Self.time("DTEND", in: event) {
      end = canEnd(at: stated) ? stated : nil
    } else if let (days, seconds) = event.text("DURATION").flatMap(Self.span) {
      duration = days * BarcodeContent.Day.seconds + seconds
      end = start.adding(days: days, seconds: seconds)
    }
    (summary, description) = (event.text("SUMMARY"), event.text("DESCRIPTION"))
    (location, url) = (event.text("LOCATION"), event.text("URL"))
    organizer = event.text("ORGANIZER").flatMap { (Scalars($0).after("MAILTO:") ?? Scalars($0)).nonEmpty }
    status = event.text("STATUS").map { Scalars($0).keyword }
  }

  private func canEnd(at end: BarcodeContent.EventTime) -> Bool {
    guard isAllDay == (end.secondOfDay == nil) else { return false }
    return end.zone != start.zone || end.clockSeconds >= start.clockSeconds + (isAllDay ? 1 : 0)
  }

  private static func time(_ name: String, in event: [ContentLine]) -> BarcodeContent.EventTime? {
    guard let line = event.named(name).first, let text = line.text else { return nil }
    return BarcodeContent.EventTime(iso: text, zoneName: line.parameter("TZID")?.nonEmpty)
  }

  /// Reads `P1W` or `P1DT2H3M4S`. Days stay apart, since one may have 23 or 25 hours.
  private static func span(_ text: String) -> (days: Int, seconds: Int)? {
    let whole = Scalars(Scalars(text).keyword)
    guard let amounts = whole.after("P") ?? whole.after("+P"), amounts.contains(where: \.isDigit) else {
      return nil
    }
    let (date, time) = amounts.halves(at: "T")
    guard let days = sum(date, units: [("W", 7), ("D", 1)]),
      let seconds = sum(time, units: [("H", 3600), ("M", 60), ("S", 1)])
    else { return nil }
    return (days, seconds)
  }

  /// Each unit may come once, in order.
  private static func sum(_ text: Scalars, units: [(letter: Unicode.Scalar, size: Int)]) -> Int? {
    var (rest, total) = (text, 0)
    for unit in units {
      guard let (digits, tail) = rest.cut(at: unit.letter) else { continue }
      guard let amount = digits.number else { return nil }
      (rest, total) = (tail, total + amount * unit.size)
    }
    return rest.isEmpty ? total : nil
  }
}
