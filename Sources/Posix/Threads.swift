import CPosix
import Glibc

/// A value behind a lock. It uses a pthread mutex, which ThreadSanitizer understands.
public final class Locked<Value>: @unchecked Sendable {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)
  private let changed: UnsafeMutablePointer<pthread_cond_t> = .allocate(capacity: 1)
  private var value: Value

  public init(_ value: Value) {
    self.value = value
    pthread_mutex_init(mutex, nil)
    var attributes = pthread_condattr_t()
    pthread_condattr_init(&attributes)
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC)
    pthread_cond_init(changed, &attributes)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(mutex)
    changed.deallocate()
    mutex.deallocate()
  }

  /// Runs `body` under the lock, then lets the threads in `wait` look again.
  public func withLock<Result, Failure>(_ body: (inout Value) throws(Failure) -> Result) throws(Failure)
    -> Result
  {
    pthread_mutex_lock(mutex)
    defer {
      pthread_cond_broadcast(changed)
      pthread_mutex_unlock(mutex)
    }
    return try body(&value)
  }

  /// Runs `attempt` under the lock after each change, until it gives a result. Nil at the deadline.
  public func wait<Result>(until deadline: Instant?, _ attempt: (inout Value) -> Result?) -> Result? {
    pthread_mutex_lock(mutex)
    defer { pthread_mutex_unlock(mutex) }
    var limit = timespec(microseconds: deadline?.microseconds ?? .max)
    while true {
      if let result = attempt(&value) { return result }
      if pthread_cond_timedwait(changed, mutex, &limit) != 0 { return attempt(&value) }
    }
  }
}

/// Wraps `nanosleep`.
public func sleepThread(for duration: Duration) {
  var time = timespec(microseconds: duration.microseconds)
  nanosleep(&time, nil)
}

/// Runs `body` on a new, detached thread. Wraps `pthread_create`.
public func startThread(named name: String, _ body: @escaping @Sendable () -> Void) throws(SystemError) {
  final class Job {
    let run: () -> Void
    init(_ run: @escaping () -> Void) { self.run = run }
  }
  let job = Unmanaged.passRetained(
    Job {
      cposix_name_thread(name)
      body()
    })
  var thread = pthread_t()
  let failure = pthread_create(
    &thread, nil,
    { job in
      if let job { Unmanaged<Job>.fromOpaque(job).takeRetainedValue().run() }
      return nil
    }, job.toOpaque())
  guard failure == 0 else {
    job.release()
    throw SystemError(.init(rawValue: failure), "start a thread")
  }
  pthread_detach(thread)
}
