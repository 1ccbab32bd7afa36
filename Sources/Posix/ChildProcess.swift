import Glibc

/// A child process. It is killed and reaped, at the latest, when the last reference goes.
public final class ChildProcess {
  /// How a process ended.
  public enum Ending: Equatable, Sendable, CustomStringConvertible {
    case exited(Int32)
    case signalled(Int32)

    public var description: String {
      switch self {
      case .exited(let status): "exit status \(status)"
      case .signalled(let signal): "signal \(signal), \(String(cString: strsignal(signal)))"
      }
    }
  }

  public let id: Int32
  private var ending: Ending?

  /// Starts a program with no signal blocked. A standard stream that is not given is `/dev/null`.
  /// `arguments` begins with the program's name. Wraps `posix_spawn`.
  public init(
    _ path: String, arguments: [String], environment: [String: String] = CurrentProcess.environment,
    input: Descriptor? = nil, output: Descriptor? = nil, errors: Descriptor? = nil
  ) throws(SystemError) {
    var actions = posix_spawn_file_actions_t()
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    for (number, stream) in [(STDIN_FILENO, input), (STDOUT_FILENO, output), (STDERR_FILENO, errors)] {
      if let stream {
        posix_spawn_file_actions_adddup2(&actions, stream.rawValue, number)
      } else {
        posix_spawn_file_actions_addopen(&actions, number, "/dev/null", O_RDWR, 0)
      }
    }

    var attributes = posix_spawnattr_t()
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    var noSignals = sigset_t()
    sigemptyset(&noSignals)
    posix_spawnattr_setsigmask(&attributes, &noSignals)
    posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK))

    let words = arguments.map { strdup($0) }
    let variables = environment.map { strdup("\($0)=\($1)") }
    defer { for string in words + variables { free(string) } }
    var child: pid_t = 0
    let failure = posix_spawn(&child, path, &actions, &attributes, words + [nil], variables + [nil])
    guard failure == 0 else { throw SystemError(.init(rawValue: failure), "start \(path)") }
    id = child
  }

  deinit { kill() }

  /// Sends a signal, unless the process has been reaped. Wraps `kill`.
  public func send(_ signal: Int32) {
    if ending == nil { Glibc.kill(id, signal) }
  }

  /// Kills the process, and does not wait for its end.
  public func requestKill() { send(SIGKILL) }

  /// Kills the process if it still runs, and says how it ended.
  @discardableResult
  public func kill() -> Ending {
    send(SIGKILL)
    return wait()
  }

  /// Waits for the process to end. Wraps `waitpid`.
  public func wait() -> Ending {
    if let ending { return ending }
    var status: Int32 = 0
    _ = try? systemCall("wait") { waitpid(id, &status, 0) }
    let result: Ending = status & 0x7f == 0 ? .exited(status >> 8 & 0xff) : .signalled(status & 0x7f)
    ending = result
    return result
  }
}
