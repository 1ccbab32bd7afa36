import Glibc

extension CurrentProcess {
  /// Leaves only SIGKILL and SIGSTOP with any effect. Call it before starting any thread.
  /// Wraps `pthread_sigmask`.
  public static func blockSignals() {
    var signals = sigset_t()
    sigfillset(&signals)
    pthread_sigmask(SIG_BLOCK, &signals, nil)
  }
}
