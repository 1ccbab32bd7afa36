extension CurrentProcess {
  /// The starts of the names of the variables of the loader, the runtimes, the sanitizers and QEMU.
  private static let runtimeVariables: [String] = [
    "LD_", "GLIBC_", "MALLOC_", "GCONV_", "SWIFT_", "ASAN_", "LSAN_", "TSAN_", "LLVM_", "QEMU_",
  ]

  /// What this program needs in order to run, and the variables whose names start with one of `prefixes`.
  /// It suits a child that parses strangers' data, since the rest of the environment may hold secrets.
  public static func leastEnvironment(keeping prefixes: [String] = []) -> [String: String] {
    environment.filter { name, _ in (runtimeVariables + prefixes).contains(where: name.hasPrefix) }
  }
}
