import Glibc

extension BarcodeContent {
  /// A day of the Gregorian calendar, in the years 1 to 9999.
  public struct Day: Hashable, Sendable, LosslessStringConvertible {
    public let year: Int
    /// From 1 to 12.
    public let month: Int
    /// From 1 to 31.
    public let day: Int

    static let seconds: Int = 86_400

    /// Nil if there is no such day.
    public init?(year: Int, month: Int, day: Int) {
      guard (1...9999).contains(year), (1...12).contains(month),
        (1...Self.length(ofMonth: month, in: year)).contains(day)
      else { return nil }
      (self.year, self.month, self.day) = (year, month, day)
    }

    /// Reads `YYYY-MM-DD` or `YYYYMMDD`.
    public init?(_ description: String) { self.init(iso: Scalars(description)) }

    /// `YYYY-MM-DD`.
    public var description: String { "\(year.padded(to: 4))-\(month.padded(to: 2))-\(day.padded(to: 2))" }

    /// The day in UTC, by the system's clock.
    public static var today: Day { Day(unixTime: time(nil)) ?? Day() }

    init?(iso text: Scalars) {
      guard let parts = text.numbers(widths: [4, 2, 2], optionalSeparator: "-") else { return nil }
      self.init(year: parts[0], month: parts[1], day: parts[2])
    }

    /// Wraps `gmtime_r`.
    init?(unixTime: Int) {
      var (time, parts) = (unixTime, tm())
      guard gmtime_r(&time, &parts) != nil else { return nil }
      self.init(year: Int(parts.tm_year) + 1900, month: Int(parts.tm_mon) + 1, day: Int(parts.tm_mday))
    }

    private init() { (year, month, day) = (1970, 1, 1) }

    /// When the day begins in UTC. Wraps `timegm`.
    var unixTime: Int {
      var parts = tm()
      (parts.tm_year, parts.tm_mon, parts.tm_mday) = (Int32(year - 1900), Int32(month - 1), Int32(day))
      return timegm(&parts)
    }

    static func length(ofMonth month: Int, in year: Int) -> Int {
      switch month {
      case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
      case 4, 6, 9, 11: 30
      default: 31
      }
    }
  }
}

extension Int {
  func padded(to width: Int) -> String {
    String(repeating: "0", count: Swift.max(0, width - description.utf8.count)) + description
  }
}
