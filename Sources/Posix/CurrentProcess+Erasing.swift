import Glibc

// These overwrite the memory that `/proc` shows. Call them before starting any thread.
extension CurrentProcess {
  /// Returns the arguments whole, and erases whatever follows one of `markers` from the command line,
  /// which every user of the machine can read.
  public static func takeArguments(erasingAfter markers: [String]) -> [String] {
    let arguments = CommandLine.arguments
    for index in 0..<Int(CommandLine.argc) {
      guard let argument = CommandLine.unsafeArgv[index] else { continue }
      for marker in markers {
        guard let found = strstr(argument, marker) else { continue }
        erase(found + marker.utf8.count)
      }
    }
    return arguments
  }

  /// Returns a variable, and erases it from the environment, so that no child inherits it.
  public static func takeVariable(_ name: String) -> String? {
    guard let stored = getenv(name) else { return nil }
    let value = String(cString: stored)
    unsetenv(name)
    erase(stored)
    return value
  }

  private static func erase(_ text: UnsafeMutablePointer<CChar>) { memset(text, 0, strlen(text)) }
}
