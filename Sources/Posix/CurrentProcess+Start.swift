import CPosix
import Glibc

extension CurrentProcess {
  /// Fills any of descriptors 0 to 2 that is closed, so that no socket or file gets its number. Using
  /// such a stream still fails as a closed one does. Call it before opening anything.
  public static func reserveStandardStreams() throws(SystemError) {
    for number in STDIN_FILENO...STDERR_FILENO where fcntl(number, F_GETFD) == -1 {
      let wrongWay = number == STDIN_FILENO ? O_WRONLY : O_RDONLY
      // `open` gives the lowest free number, which is this one.
      try systemCall("open /dev/null") { open("/dev/null", wrongWay) }
    }
  }

  /// Leaves the parent's terminal and signals behind, and closes the descriptors beyond the standard
  /// three. Wraps `setsid`.
  public static func detach(named name: String) throws(SystemError) {
    cposix_name_thread(name)
    cposix_close_from(STDERR_FILENO + 1)
    try systemCall("start a session") { setsid() }
  }
}
