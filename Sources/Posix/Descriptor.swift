import CPosix
import Glibc

/// An open file descriptor, closed when the last reference goes.
public final class Descriptor: Sendable {
  /// For shims only. Keep the object alive while the number is in use.
  public let rawValue: Int32

  /// Takes over an open descriptor.
  public init(owning rawValue: Int32) { self.rawValue = rawValue }

  deinit { close(rawValue) }

  public static let standardInput: Descriptor = Descriptor(owning: STDIN_FILENO)
  public static let standardOutput: Descriptor = Descriptor(owning: STDOUT_FILENO)
  public static let standardError: Descriptor = Descriptor(owning: STDERR_FILENO)

  public enum Access: Sendable {
    case read
    /// Creates the file or empties it.
    case replace
    /// Creates the file, and fails if its name is taken.
    case create
    /// Reads and writes without blocking.
    case device
  }

  /// Wraps `open`.
  public static func open(_ path: String, for access: Access = .read) throws(SystemError) -> Descriptor {
    let flags =
      switch access {
      case .read: O_RDONLY
      case .replace: O_WRONLY | O_CREAT | O_TRUNC
      case .create: O_WRONLY | O_CREAT | O_EXCL
      case .device: O_RDWR | O_NONBLOCK
      }
    return Descriptor(owning: try systemCall("open \(path)") { Glibc.open(path, flags | O_CLOEXEC, 0o666) })
  }

  /// A path by which a child process opens the same file, even one that has no name.
  public var pathForChildren: String { "/proc/\(getpid())/fd/\(rawValue)" }

  /// Wraps `isatty`.
  public var isTerminal: Bool { isatty(rawValue) == 1 }

  /// Whether a write of up to `PIPE_BUF` bytes would return without waiting. Wraps `poll`.
  public var hasRoom: Bool {
    var polled = pollfd(fd: rawValue, events: Int16(POLLOUT), revents: 0)
    return poll(&polled, 1, 0) > 0
  }

  /// Wraps `fstat`.
  public func status() throws(SystemError) -> FileStatus {
    var status = stat()
    try systemCall("inspect a file") { cposix_fstat(rawValue, &status) }
    return FileStatus(status)
  }

  /// Fills `buffer` from `offset` and returns the count, which is short only at the end. Wraps `pread`.
  public func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws(SystemError) -> Int {
    var filled = 0
    while let base = buffer.baseAddress, filled < buffer.count {
      let count = try systemCall("read") {
        pread(rawValue, base + filled, buffer.count - filled, off_t(offset + filled))
      }
      if count == 0 { break }
      filled += count
    }
    return filled
  }

  /// The start of a file, or all of a shorter one.
  public func firstBytes(_ count: Int) throws -> [UInt8] {
    var bytes = [UInt8](repeating: 0, count: count)
    let filled = try bytes.withUnsafeMutableBytes { try read(into: $0, at: 0) }
    return Array(bytes[..<filled])
  }

  /// Reads to the end, from a pipe too, and fails beyond `limit` bytes. Wraps `read`.
  public func readToEnd(limit: Int) throws(SystemError) -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: 64 << 10)
    while true {
      let count = try systemCall("read") { Glibc.read(rawValue, &chunk, chunk.count) }
      if count == 0 { return bytes }
      guard count <= limit - bytes.count else { throw SystemError(.fileTooLarge, "read over \(limit) bytes") }
      bytes.append(contentsOf: chunk[..<count])
    }
  }

  /// Writes all of `bytes`. Wraps `write`.
  public func write(_ bytes: [UInt8]) throws(SystemError) {
    var written = 0
    while written < bytes.count {
      written += try systemCall("write") {
        bytes[written...].withUnsafeBytes { Glibc.write(rawValue, $0.baseAddress, $0.count) }
      }
    }
  }

  /// Whether it is open for writing, and not for appending. Wraps `F_GETFL`.
  public var isWritableAtAnyOffset: Bool {
    let flags = fcntl(rawValue, F_GETFL)
    return flags != -1 && flags & O_ACCMODE != O_RDONLY && flags & O_APPEND == 0
  }

  /// Wraps `ftruncate`.
  public func truncate(to size: Int) throws(SystemError) {
    try systemCall("shorten the file") { ftruncate(rawValue, off_t(size)) }
  }

  /// Wraps `fdatasync`.
  public func flushToDisk() throws(SystemError) { try systemCall("write the file") { fdatasync(rawValue) } }

  /// Takes an exclusive lock unless another holds it. Closing releases it. Wraps `flock`.
  public func tryLock() throws(SystemError) -> Bool {
    try nonBlockingCall("lock") { flock(rawValue, LOCK_EX | LOCK_NB) } != nil
  }

  /// The index of the first descriptor that has input, an error or a hang-up; nil at the deadline.
  /// Wraps `ppoll`.
  public static func waitForInput(_ descriptors: [Descriptor], until deadline: Instant?) throws(SystemError)
    -> Int?
  {
    var polled = descriptors.map { pollfd(fd: $0.rawValue, events: Int16(POLLIN), revents: 0) }
    try systemCall("poll") {
      guard let deadline else { return cposix_ppoll(&polled, nfds_t(descriptors.count), nil) }
      var timeout = timespec(microseconds: deadline.remaining.microseconds)
      return cposix_ppoll(&polled, nfds_t(descriptors.count), &timeout)
    }
    return polled.firstIndex { $0.revents != 0 }
  }
}
