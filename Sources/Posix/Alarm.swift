import CPosix
import Glibc

/// A flag that one thread raises and another can wait for as input. Wraps `eventfd`.
public struct Alarm: Sendable {
  public let descriptor: Descriptor

  public init() throws(SystemError) {
    descriptor = Descriptor(
      owning: try systemCall("create an eventfd") { eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)) })
  }

  public func raise() { eventfd_write(descriptor.rawValue, 1) }

  public func clear() {
    var count: eventfd_t = 0
    eventfd_read(descriptor.rawValue, &count)
  }

  /// Waits for the alarm, and says whether it came before the deadline.
  public func wait(until deadline: Instant) -> Bool {
    (try? Descriptor.waitForInput([descriptor], until: deadline)) != nil
  }
}
