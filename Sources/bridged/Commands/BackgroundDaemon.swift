import BridgeClient
import Posix

/// A daemon that a command starts. Apps may come to share it, so it outlives the command until it is idle.
@MainActor
enum BackgroundDaemon {
  /// The hidden command that detaches, and then runs `serve`.
  nonisolated static let command: String = "serve-detached"

  /// The same as the Flutter plugin's.
  private static let idleSeconds: Int = 10
  /// Longer than GStreamer may take to check a video file.
  private static let startTime: Duration = .seconds(90)
  private static let pollInterval: Duration = .milliseconds(10)
  /// One page, which holds any complaint of a daemon that cannot start.
  private static let logBytes: Int = 4096

  /// Releasing the process would kill it. The other end of `lifeline` is its standard input.
  private static var started: (process: ChildProcess, lifeline: UnixSocket)?

  /// Whether the daemon that this process started last is still there.
  static var isRunning: Bool { started?.lifeline.hasHungUp == false }

  /// Starts `serve` with these options, and connects to it or to another that has won the socket.
  static func start(at path: String, options: [String]) throws -> BridgeClient {
    // A pipe would break when this command ends. A file that cannot grow does not.
    let logFile = try Descriptor.memoryFile(named: "bridged-log", size: logBytes)
    try logFile.seal(.fixedSize)
    let words = ["bridged", command, "--socket", path, "--exit-when-idle", "\(idleSeconds)"]
    try spawn(words, privateOptions: options, logFile: logFile)

    let deadline = Instant.now + startTime
    if let client = try connect(to: path, while: { isRunning && Instant.now < deadline }) { return client }
    started = nil
    throw Failure(try complaint(in: logFile) ?? "the daemon did not start; try `bridged serve`")
  }

  /// Tries for as long as `isWorthWaiting`, and once more. Nil if nothing listens.
  static func connect(to path: String, while isWorthWaiting: () -> Bool) throws -> BridgeClient? {
    while true {
      let isLastTry = !isWorthWaiting()
      do {
        return try BridgeClient(socketPath: path)
      } catch ConnectionError.noDaemon {
        if isLastTry { return nil }
      }
      sleepThread(for: pollInterval)
    }
  }

  /// `privateOptions` go by the environment, since they may hold a password.
  private static func spawn(_ words: [String], privateOptions: [String], logFile: Descriptor)
    throws(SystemError)
  {
    var environment = CurrentProcess.environment
    environment[LaunchWords.variable] = LaunchWords.join(privateOptions)
    let (ours, theirs) = try UnixSocket.pair()
    let process = try ChildProcess(
      CurrentProcess.executable, arguments: words + ["--" + LaunchWords.flag.name], environment: environment,
      input: theirs.descriptor, errors: logFile)
    started = (process, ours)
  }

  private static func complaint(in logFile: Descriptor) throws -> String? {
    let text = String(decoding: try logFile.firstBytes(logBytes).prefix { $0 != 0 }, as: UTF8.self)
    return text.split(separator: "\n").first.map { String($0.trimmingPrefix(Log.prefix)) }
  }
}
