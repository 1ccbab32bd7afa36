import CSandbox
import Glibc
import Posix

/// A seccomp allow-list, built by libseccomp for the machine's architecture.
enum SystemCallFilter {
  /// libseccomp's level for a kernel that can filter all threads at once and kill them all: Linux 4.14.
  private static let neededLevel: UInt32 = 3

  static let isAvailable: Bool = seccomp_api_get() >= neededLevel

  /// Any other call fails with `ENOSYS`, on which glibc falls back from a newer call to an older one, as
  /// from `clone3` to `clone`. A call of another architecture kills the process. Wraps `seccomp_load`.
  static func load(_ calls: [AllowedCall]) throws(SystemError) {
    guard let filter = seccomp_init(csandbox_fail_with(ENOSYS)) else {
      throw SystemError(.invalid, "create a seccomp filter")
    }
    defer { seccomp_release(filter) }
    try check(seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1), "filter all threads")
    try check(
      seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, csandbox_kill_process), "refuse other architectures")
    for call in calls {
      // A call that this architecture lacks, as arm64 does `poll`, has a negative number.
      let number = seccomp_syscall_resolve_name(call.name)
      guard number >= 0 else { continue }
      let conditions = call.conditions.map {
        scmp_arg_cmp(arg: $0.argument, op: SCMP_CMP_MASKED_EQ, datum_a: $0.mask, datum_b: $0.value)
      }
      try check(
        seccomp_rule_add_array(filter, csandbox_allow, number, UInt32(conditions.count), conditions),
        "allow \(call.name)")
    }
    try check(seccomp_load(filter), "apply the seccomp filter")
  }

  private static func check(_ status: Int32, _ operation: @autoclosure () -> String) throws(SystemError) {
    if status < 0 { throw SystemError(SystemError.Code(negated: status), operation()) }
  }
}
