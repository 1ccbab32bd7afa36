import CPosix
import Glibc

/// This process: its identity, environment, signals and limits.
public enum CurrentProcess {
  /// Runs this very program, even after an upgrade has replaced its file.
  public static let executable: String = "/proc/self/exe"

  public static var id: Int32 { getpid() }
  public static var user: UInt32 { geteuid() }

  public static var environment: [String: String] {
    var variables: [String: String] = [:]
    var cursor = environ
    while let entry = cursor.pointee {
      let parts = String(cString: entry).split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
      if parts.count == 2 { variables[String(parts[0])] = String(parts[1]) }
      cursor += 1
    }
    return variables
  }

  /// Whether this runs inside a Flatpak, where portals guard the devices.
  public static var isSandboxed: Bool { (try? FileSystem.status("/.flatpak-info")) != nil }

  /// Call it before starting any thread. Wraps `setenv`.
  public static func setVariable(_ name: String, to value: String) { setenv(name, value, 1) }

  /// Gives freed memory back to the kernel. The allocator would keep it for the life of the process.
  /// Wraps `malloc_trim`.
  public static func returnFreedMemory() { malloc_trim(0) }

  /// Makes all threads allocate from the main arena, since `returnFreedMemory` cannot shorten another.
  /// Call it before starting any thread. Wraps `mallopt`.
  public static func useOneArena() { mallopt(M_ARENA_MAX, 1) }

  public static func exit(_ status: Int32) -> Never { Glibc.exit(status) }

  /// Turns SIGTERM and SIGINT into input on a descriptor, and SIGPIPE into an error from `write`.
  /// Call it before starting any thread. Wraps `signalfd`.
  public static func terminationRequests() throws(SystemError) -> Descriptor {
    var signals = sigset_t()
    sigemptyset(&signals)
    sigaddset(&signals, SIGTERM)
    sigaddset(&signals, SIGINT)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
    signal(SIGPIPE, SIG_IGN)
    return Descriptor(
      owning: try systemCall("watch for signals") { signalfd(-1, &signals, Int32(SFD_CLOEXEC)) })
  }

  /// Gives up what a helper does not need: descriptors beyond the standard three, new privileges,
  /// core dumps, memory beyond a limit, and outliving its parent. Ctrl-C is left to the parent.
  /// The ``BundledLibraries`` that it was started with do not pass to the machine's programs that it may start.
  public static func confine(named name: String, memoryBytes: Int, diesWithParent: Bool = true)
    throws(SystemError)
  {
    cposix_name_thread(name)
    cposix_close_from(STDERR_FILENO + 1)
    unsetenv("LD_PRELOAD")
    signal(SIGINT, SIG_IGN)
    if diesWithParent { try systemCall("follow the parent") { cposix_die_with_parent() } }
    try systemCall("give up privileges") { cposix_forbid_new_privileges() }
    try lowerLimit(RLIMIT_CORE, to: 0)
    // Sanitizers reserve terabytes for their shadow memory.
    if !cposix_is_sanitized() { try lowerLimit(RLIMIT_DATA, to: memoryBytes) }
  }

  private static func lowerLimit(_ resource: __rlimit_resource, to value: Int) throws(SystemError) {
    var limit = rlimit()
    try systemCall("read a limit") { getrlimit(Int32(resource.rawValue), &limit) }
    let lowered = min(limit.rlim_cur, rlim_t(value))
    limit = rlimit(rlim_cur: lowered, rlim_max: lowered)
    try systemCall("set a limit") { setrlimit(Int32(resource.rawValue), &limit) }
  }
}
