import CPosix
import Glibc

/// Waits on many descriptors. Events carry the caller's token rather than a reusable descriptor number.
public final class Epoll {
  public struct Events: OptionSet, Sendable {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    public static let input: Events = Events(rawValue: EPOLLIN.rawValue)
    public static let output: Events = Events(rawValue: EPOLLOUT.rawValue)
    /// Reported whether asked for or not.
    public static let hangUp: Events = Events(rawValue: EPOLLHUP.rawValue | EPOLLERR.rawValue)
  }

  private let descriptor: Descriptor
  private var ready: [epoll_event] = Array(repeating: epoll_event(), count: 64)

  /// Wraps `epoll_create1`.
  public init() throws(SystemError) {
    descriptor = Descriptor(
      owning: try systemCall("create an epoll set") { epoll_create1(Int32(EPOLL_CLOEXEC)) })
  }

  public func add(_ watched: Descriptor, for events: Events, token: UInt64) throws(SystemError) {
    try control(EPOLL_CTL_ADD, watched, events, token)
  }

  public func change(_ watched: Descriptor, to events: Events, token: UInt64) throws(SystemError) {
    try control(EPOLL_CTL_MOD, watched, events, token)
  }

  public func remove(_ watched: Descriptor) throws(SystemError) { try control(EPOLL_CTL_DEL, watched, [], 0) }

  /// Waits for events or the deadline, and hands each event to `handle`. Wraps `epoll_wait`.
  public func wait(until deadline: Instant?, _ handle: (_ token: UInt64, Events) -> Void) throws(SystemError)
  {
    let capacity = Int32(ready.count)
    let count = try systemCall("wait for events") {
      let milliseconds = deadline.map { Int32(clamping: $0.remaining.microseconds / 1000 + 1) }
      return epoll_wait(descriptor.rawValue, &ready, capacity, milliseconds ?? -1)
    }
    for event in ready[..<Int(count)] { handle(event.data.u64, Events(rawValue: event.events)) }
  }

  private func control(
    _ operation: Int32, _ watched: Descriptor, _ events: Events, _ token: UInt64
  ) throws(SystemError) {
    var event = epoll_event(events: events.rawValue, data: epoll_data_t(u64: token))
    try systemCall("watch a descriptor") {
      epoll_ctl(descriptor.rawValue, operation, watched.rawValue, &event)
    }
  }
}
