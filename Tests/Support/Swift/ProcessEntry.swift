import Glibc
import Posix

/// What `/proc` says of one process.
public struct ProcessEntry: Equatable, Sendable {
  public let id: Int32

  public init(id: Int32) { self.id = id }

  /// False once it has ended, whether or not it has been reaped.
  public var isRunning: Bool { status.first.map { $0 != "Z" && $0 != "X" } ?? false }
  /// Whether its main thread waits for something.
  public var isAsleep: Bool { status.first == "S" }
  public var isStopped: Bool { status.first == "T" }

  /// As `ps` shows it. Empty once it has gone.
  public var name: String { String(((try? readText("/proc/\(id)/comm")) ?? "").dropLast()) }

  /// Those not yet reaped included.
  public var children: [ProcessEntry] {
    let all = ((try? FileSystem.names(in: "/proc")) ?? []).compactMap(Int32.init).map(ProcessEntry.init)
    return all.filter { $0.status.dropFirst().first.flatMap { Int32($0) } == id }
  }

  /// Without the thread that ThreadSanitizer adds, for good, when a program first starts one.
  public var threadCount: Int {
    let count = (try? FileSystem.names(in: "/proc/\(id)/task").count) ?? 0
    return Sanitizer.current == .thread && count > 1 ? count - 1 : count
  }

  /// What each open descriptor refers to, sorted.
  public var openFiles: [String] {
    ((try? FileSystem.names(in: "/proc/\(id)/fd")) ?? []).compactMap { number in
      var target = [CChar](repeating: 0, count: Int(PATH_MAX))
      let count = readlink("/proc/\(id)/fd/\(number)", &target, Int(PATH_MAX))
      return count < 0 ? nil : String(decoding: target[..<count].map(UInt8.init(bitPattern:)), as: UTF8.self)
    }.sorted()
  }

  /// The fields of `stat` after the name: the state, the parent and so on.
  private var status: [Substring] {
    guard let line = try? readText("/proc/\(id)/stat"), let nameEnd = line.lastIndex(of: ")") else {
      return []
    }
    return line[nameEnd...].dropFirst().split(separator: " ")
  }
}
