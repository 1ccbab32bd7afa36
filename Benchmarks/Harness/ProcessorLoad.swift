import Glibc
import Posix
import TestSupport

/// The processor time that a process and its children use, in milliseconds a second.
func processorLoad(of id: Int32, overSeconds seconds: UInt32) throws -> Double {
  let family = [id] + ProcessEntry(id: id).children.map(\.id)
  let (start, before) = (Instant.now, family.map(processorTime))
  sleep(seconds)
  let used = zip(before, family.map(processorTime)).reduce(Duration.zero) { sum, times in
    guard let before = times.0, let after = times.1 else { return sum }
    return sum + (after - before)
  }
  return used / (Instant.now - start) * 1000
}

/// Nil for a process that has gone.
private func processorTime(of id: Int32) -> Duration? {
  var (clock, time) = (clockid_t(), timespec())
  guard clock_getcpuclockid(id, &clock) == 0, clock_gettime(clock, &time) == 0 else { return nil }
  return .seconds(time.tv_sec) + .nanoseconds(time.tv_nsec)
}
