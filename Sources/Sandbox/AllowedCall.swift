import CSandbox
import Posix

/// A system call that a confined process may make, if all the conditions hold.
struct AllowedCall {
  /// The argument's bits under `mask` must equal `value`.
  struct Condition {
    let argument: UInt32
    var mask: UInt64 = .max
    let value: UInt64
  }

  let name: String
  var conditions: [Condition] = []

  static var all: [AllowedCall] {
    [memory, descriptors, threads, signals, housekeeping].joined().map { AllowedCall(name: $0) } + conditional
  }

  /// What a process that decodes a video needs besides.
  static var forVideo: [AllowedCall] {
    [
      // Frames go out in sealed memory, which grows with them.
      AllowedCall(name: "memfd_create"), AllowedCall(name: "ftruncate"),
      AllowedCall(name: "fcntl", conditions: [Condition(argument: 1, value: csandbox_add_seals)]),
      // GStreamer's threads wake each other through such pairs. Unlike a datagram's, they reach no address.
      AllowedCall(
        name: "socketpair",
        conditions: [
          Condition(argument: 0, value: csandbox_unix_family),
          Condition(argument: 1, mask: csandbox_type_mask, value: csandbox_stream_type),
        ]),
    ]
  }

  private static let memory: [String] = ["brk", "mmap", "munmap", "mremap", "mprotect", "madvise"]

  /// On those that it holds. No call here takes a path, so none can open a file or tell that one exists.
  private static let descriptors: [String] = [
    "read", "pread64", "write", "writev", "lseek", "close", "fstat", "recvmsg", "recvfrom", "sendmsg",
    "poll", "ppoll",
  ]

  private static let threads: [String] = [
    "futex", "set_robust_list", "rseq", "sched_yield", "sched_getaffinity", "gettid", "exit",
  ]

  /// The kernel makes `restart_syscall` for a process that was stopped in a wait.
  private static let signals: [String] = [
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall",
  ]

  /// Swift seeds its hashes from `getrandom`, and glibc's `qsort` asks `sysinfo` for the size of memory.
  private static let housekeeping: [String] = [
    "clock_gettime", "clock_getres", "clock_nanosleep", "gettimeofday", "getrandom", "sysinfo", "getpid",
    "exit_group",
  ]

  private static var conditional: [AllowedCall] {
    [
      // Threads, and no processes.
      AllowedCall(
        name: "clone",
        conditions: [Condition(argument: 0, mask: csandbox_clone_thread, value: csandbox_clone_thread)]),
      AllowedCall(name: "prctl", conditions: [Condition(argument: 0, value: csandbox_set_name)]),
      // `abort` signals its own process.
      AllowedCall(name: "tgkill", conditions: [Condition(argument: 0, value: UInt64(CurrentProcess.id))]),
      // A ring's seals are checked before it is mapped. `F_SETOWN` would be a way to signal others.
      AllowedCall(name: "fcntl", conditions: [Condition(argument: 1, value: csandbox_get_seals)]),
    ]
  }
}
