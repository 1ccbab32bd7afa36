import CPosix
import Posix

/// Confines a process that parses strangers' data to computing on the descriptors that it is given.
package enum Sandbox {
  package enum Work {
    case scanning
    /// Decoding with GStreamer.
    case video
  }

  /// What this kernel cannot enforce, and the cure. Nil if it has seccomp, behind which Landlock is a second wall.
  package static let shortfall: String? =
    switch (SystemCallFilter.isAvailable, Landlock.isAvailable) {
    case (true, _): nil
    case (false, true):
      "this kernel has no seccomp filters, so nothing keeps a scan worker from making sockets; "
        + "use one built with CONFIG_SECCOMP_FILTER"
    case (false, false):
      "this kernel has neither seccomp filters nor Landlock, so scan workers run with all your rights; "
        + "use one built with CONFIG_SECCOMP_FILTER"
    }

  /// Applies, for good, as much as the kernel has. What it has and then refuses is an error.
  ///
  /// Call it after `CurrentProcess.confine` and before starting any thread, since Landlock binds only
  /// the calling thread and those that it starts. No file can be opened afterwards, not even a library.
  package static func enter(for work: Work = .scanning) throws(SystemError) {
    // A sanitizer writes its reports to files, starts a symbolizer and traces the process for leaks.
    if cposix_is_sanitized() { return }
    if Landlock.isAvailable { try Landlock.denyAll() }
    let calls = AllowedCall.all + (work == .video ? AllowedCall.forVideo : [])
    if SystemCallFilter.isAvailable { try SystemCallFilter.load(calls) }
  }
}
