import CSandbox
import Posix

/// Takes away a process's access to the file system, and with it the tracing of other processes.
enum Landlock {
  static var isAvailable: Bool { csandbox_landlock_version() > 0 }

  /// Each right is a bit, and later versions add the next ones: linking across folders, truncating,
  /// and a device's ioctls.
  private static var everyRight: UInt64 {
    let count: UInt64 =
      switch csandbox_landlock_version() {
      case ...1: 13
      case 2: 14
      case 3, 4: 15
      default: 16
      }
    return 1 << count - 1
  }

  /// Wraps `landlock_restrict_self`.
  static func denyAll() throws(SystemError) {
    let rights = everyRight
    let ruleset = Descriptor(
      owning: try systemCall("create a Landlock ruleset") { csandbox_landlock_create(rights) })
    try systemCall("apply Landlock") { csandbox_landlock_restrict(ruleset.rawValue) }
  }
}
