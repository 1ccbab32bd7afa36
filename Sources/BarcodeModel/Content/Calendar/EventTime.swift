extension BarcodeContent {
  /// When an event starts or ends.
  public struct EventTime: Equatable, Sendable, CustomStringConvertible {
    /// Whose clock a time is read on.
    public enum Zone: Equatable, Sendable {
      /// The reader's own.
      case local
      case utc
      /// A `TZID` as written, such as `Europe/Berlin`.
      case named(String)
    }

    public var day: Day
    /// The time on the clock, in seconds after 00:00. Nil for a whole day.
    public var secondOfDay: Int?
    public var zone: Zone = .local

    /// ISO 8601, with a `Z` for UTC and no mark of any other zone.
    public var description: String {
      guard let second = secondOfDay else { return day.description }
      let clock = [second / 3600, second / 60 % 60, second % 60].map { $0.padded(to: 2) }
      return "\(day)T\(clock.joined(separator: ":"))\(zone == .utc ? "Z" : "")"
    }

    /// Reads a date, or a date and a time, with or without dashes and colons.
    package init?(iso text: String, zoneName: String?) {
      let stamp = Scalars(Scalars(text).keyword)
      guard let day = Day(iso: stamp.halves(at: "T").head) else { return nil }
      self.day = day
      guard let time = stamp.cut(at: "T")?.tail else { return }
      let clock = time.last == "Z" ? time.dropLast() : time
      guard
        let parts = clock.numbers(widths: [2, 2, 2], optionalSeparator: ":")
          ?? clock.numbers(widths: [2, 2], optionalSeparator: ":").map({ $0 + [0] }),
        parts[0] < 24, parts[1] < 60, parts[2] <= 60
      else { return nil }
      // RFC 5545 lets a reader take a leap second as the second before it.
      secondOfDay = parts[0] * 3600 + parts[1] * 60 + min(parts[2], 59)
      zone = time.last == "Z" ? .utc : zoneName.map(Zone.named) ?? .local
    }

    /// Seconds since 1970 on this time's own clock.
    var clockSeconds: Int { day.unixTime + (secondOfDay ?? 0) }

    /// Nil where the answer depends on a zone's rules, or lies beyond the calendar.
    func adding(days: Int, seconds: Int) -> EventTime? {
      if case .named = zone, seconds != 0 { return nil }
      if secondOfDay == nil, seconds % Day.seconds != 0 { return nil }
      let total = clockSeconds + days * Day.seconds + seconds
      guard let day = Day(unixTime: total) else { return nil }
      var later = self
      (later.day, later.secondOfDay) = (day, secondOfDay == nil ? nil : total - day.unixTime)
      return later
    }
  }
}
