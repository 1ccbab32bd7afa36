import Posix

/// Prints one line on standard error.
func log(_ message: String) { Log.shared.withLock { $0.write(message) } }

/// Logs an ordinary event, which only `serve --verbose` shows.
func trace(_ message: @autoclosure () -> String) {
  Log.shared.withLock { if $0.isVerbose { $0.write(message()) } }
}

/// Standard error. A command's lines are all written; a daemon's are rationed and never waited for,
/// so that neither a flood of bad clients nor a stuck reader of the log can hurt it.
struct Log {
  fileprivate static let shared: Locked<Log> = Locked(Log())

  static let prefix: String = "bridged: "

  /// A burst has room for a line about every client. After that, lines are earned back with time.
  private static let burstLines: Double = 512
  private static let linesPerSecond: Double = 5
  /// A pipe that has room takes this much at once.
  private static let maxLineBytes: Int = 4096

  fileprivate var isVerbose: Bool = false
  private var isRationed: Bool = false
  private var allowance: Double = burstLines
  private var lastLine: Instant = .now
  private var linesLeftOut: Int = 0

  static func becomeDaemon(isVerbose: Bool) {
    shared.withLock { ($0.isRationed, $0.isVerbose) = (true, isVerbose) }
  }

  fileprivate mutating func write(_ message: String) {
    var text = Self.prefix + message.escaped
    if isRationed {
      guard takeAllowance(), Descriptor.standardError.hasRoom else {
        linesLeftOut += 1
        return
      }
      if linesLeftOut > 0 { text = "\(Self.prefix)left out \(linesLeftOut) lines of this log\n" + text }
      linesLeftOut = 0
    }
    let bytes = Array(text.utf8.prefix(isRationed ? Self.maxLineBytes - 1 : .max))
    try? Descriptor.standardError.write(bytes + [UInt8(ascii: "\n")])
  }

  private mutating func takeAllowance() -> Bool {
    let now = Instant.now
    allowance = min(Self.burstLines, allowance + (now - lastLine) / .seconds(1) * Self.linesPerSecond)
    lastLine = now
    guard allowance >= 1 || isVerbose else { return false }
    allowance = max(0, allowance - 1)
    return true
  }
}
