import Glibc

/// A sanitizer that a build can run under. The raw value is the variable that holds its options.
public enum Sanitizer: String, Sendable {
  case address = "ASAN_OPTIONS"
  case thread = "TSAN_OPTIONS"

  /// The one that this program was built with, as were the programs beside it.
  public static let current: Sanitizer? =
    dlsym(nil, "__asan_init") != nil ? .address : dlsym(nil, "__tsan_init") != nil ? .thread : nil
}
