import Glibc

/// A point on `CLOCK_MONOTONIC`, which every process on the machine shares.
public struct Instant: Comparable, Sendable {
  public var microseconds: Int64

  public init(microseconds: Int64) { self.microseconds = microseconds }

  /// Wraps `clock_gettime`.
  public static var now: Instant {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return Instant(microseconds: Int64(time.tv_sec) * 1_000_000 + Int64(time.tv_nsec) / 1000)
  }

  /// The time left until this instant, or zero once it has passed.
  public var remaining: Duration { max(self - .now, .zero) }

  public static func < (left: Instant, right: Instant) -> Bool { left.microseconds < right.microseconds }

  public static func + (instant: Instant, duration: Duration) -> Instant {
    let (sum, overflow) = instant.microseconds.addingReportingOverflow(duration.microseconds)
    return Instant(microseconds: overflow ? .max : sum)
  }

  public static func - (left: Instant, right: Instant) -> Duration {
    .microseconds(left.microseconds - right.microseconds)
  }
}

extension Duration {
  /// Whole microseconds.
  public var microseconds: Int64 {
    let (seconds, attoseconds) = components
    return Swift.min(Swift.max(seconds, -1 << 40), 1 << 40) * 1_000_000 + attoseconds / 1_000_000_000_000
  }
}

extension timespec {
  init(microseconds: Int64) {
    self.init(tv_sec: Int(clamping: microseconds / 1_000_000), tv_nsec: Int(microseconds % 1_000_000) * 1000)
  }
}
