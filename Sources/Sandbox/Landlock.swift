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

  /// Folders that do not exist are passed over. Wraps `landlock_restrict_self`.
  static func denyAll(butReading folders: [String]) throws(SystemError) {
    let rights = everyRight
    let ruleset = Descriptor(
      owning: try systemCall("create a Landlock ruleset") { csandbox_landlock_create(rights) })
    for path in folders {
      guard let folder = try? Descriptor.open(path) else { continue }
      try systemCall("allow reading \(path)") {
        csandbox_landlock_grant(ruleset.rawValue, folder.rawValue, csandbox_landlock_read_file)
      }
    }
    try systemCall("apply Landlock") { csandbox_landlock_restrict(ruleset.rawValue) }
  }
}
