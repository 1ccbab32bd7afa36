import Posix

/// The one thread that owns every socket and all client state. It sleeps when nothing is due.
///
/// Only `post` may be called from another thread.
@MainActor
final class EventLoop {
  /// Names a watch or a timer. None is used twice, so a stale event finds nobody.
  typealias Token = UInt64

  private let epoll: Epoll
  private var handlers: [Token: (Epoll.Events) -> Void] = [:]
  private var timers: [Token: (due: Instant, action: () -> Void)] = [:]
  private var lastToken: Token = 0
  private var isRunning: Bool = true
  private nonisolated let posted: Locked<[@MainActor @Sendable () -> Void]> = Locked([])
  private nonisolated let postAlarm: Alarm

  init() throws(SystemError) {
    epoll = try Epoll()
    postAlarm = try Alarm()
    try watch(postAlarm.descriptor) { [unowned self] _ in
      postAlarm.clear()
      var actions: [@MainActor @Sendable () -> Void] = []
      posted.withLock { swap(&$0, &actions) }
      for action in actions { action() }
    }
  }

  func run() throws(SystemError) {
    while isRunning {
      try epoll.wait(until: timers.values.lazy.map(\.due).min()) { handlers[$0]?($1) }
      if timers.isEmpty { continue }
      let now = Instant.now
      for token in timers.filter({ $0.value.due <= now }).keys.sorted() {
        timers.removeValue(forKey: token)?.action()
      }
    }
  }

  func stop() { isRunning = false }

  /// Calls `handler` whenever the descriptor has input, until other events are asked for.
  @discardableResult
  func watch(_ descriptor: Descriptor, _ handler: @escaping (Epoll.Events) -> Void) throws(SystemError)
    -> Token
  {
    lastToken += 1
    try epoll.add(descriptor, for: .input, token: lastToken)
    handlers[lastToken] = handler
    return lastToken
  }

  // Neither call below can fail for a descriptor that is open and watched.

  func change(_ token: Token, of descriptor: Descriptor, to events: Epoll.Events) {
    try? epoll.change(descriptor, to: events, token: token)
  }

  func unwatch(_ token: Token, of descriptor: Descriptor) {
    try? epoll.remove(descriptor)
    handlers[token] = nil
  }

  @discardableResult
  func schedule(after delay: Duration, _ action: @escaping () -> Void) -> Token {
    lastToken += 1
    timers[lastToken] = (.now + delay, action)
    return lastToken
  }

  func cancel(_ timer: Token?) {
    if let timer { timers[timer] = nil }
  }

  /// Runs `action` on the loop's thread, after whatever is running now.
  nonisolated func post(_ action: @escaping @MainActor @Sendable () -> Void) {
    posted.withLock { $0.append(action) }
    postAlarm.raise()
  }
}
