import CPosix
import Posix

/// Confines a process that parses strangers' data to computing on the descriptors that it is given.
package enum Sandbox {
  /// What this kernel cannot enforce, and the cure. Nil if it has all that is needed.
  package static let shortfall: String? =
    switch (SystemCallFilter.isAvailable, Landlock.isAvailable) {
    case (true, true): nil
    case (true, false):
      "this kernel has no Landlock, so nothing keeps a scan worker from reading your files; "
        + "use Linux 5.13 or later, with landlock in its lsm= list"
    case (false, true):
      "this kernel has no seccomp filters, so nothing keeps a scan worker from making sockets; "
        + "use one built with CONFIG_SECCOMP_FILTER"
    case (false, false):
      "this kernel has neither seccomp filters nor Landlock, so scan workers run with all your rights; "
        + "use Linux 5.13 or later, with landlock in its lsm= list"
    }

  /// Applies, for good, as much as the kernel has. What it has and then refuses is an error.
  ///
  /// Call it after `CurrentProcess.confine` and before starting any thread, since Landlock binds only
  /// the calling thread and those that it starts.
  package static func enter() throws(SystemError) {
    // A sanitizer writes its reports to files, starts a symbolizer and traces the process for leaks.
    if cposix_is_sanitized() { return }
    if Landlock.isAvailable { try Landlock.denyAll(butReading: charsetFolders) }
    if SystemCallFilter.isAvailable { try SystemCallFilter.load(AllowedCall.all) }
  }

  /// Where iconv loads a character set's module from, when it is first used: beside the C library.
  private static var charsetFolders: [String] {
    let named = CurrentProcess.environment["GCONV_PATH"]?.split(separator: ":").map(String.init) ?? []
    guard let library = SharedLibrary.path(ofSymbol: "gnu_get_libc_version") else { return named }
    let folder = FileSystem.parent(of: library) + "/gconv"
    // Where /lib is not a link to /usr/lib, the library is in the one and its modules in the other.
    return named + [folder, "/usr" + folder]
  }
}
