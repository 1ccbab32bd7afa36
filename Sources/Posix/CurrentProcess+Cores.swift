import Glibc

extension CurrentProcess {
  /// The cores that are online, and at least 1. Wraps `sysconf`.
  public static var usableCores: Int { max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN))) }
}
