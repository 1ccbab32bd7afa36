import Glibc

/// A failed system call.
public struct SystemError: Error, Equatable, Sendable, CustomStringConvertible {
  /// An `errno` value.
  public struct Code: Equatable, Sendable, CustomStringConvertible {
    public let rawValue: Int32

    public static let accessDenied: Code = Code(rawValue: EACCES)
    public static let busy: Code = Code(rawValue: EBUSY)
    public static let connectionRefused: Code = Code(rawValue: ECONNREFUSED)
    public static let exists: Code = Code(rawValue: EEXIST)
    public static let fileTooLarge: Code = Code(rawValue: EFBIG)
    public static let inputOutput: Code = Code(rawValue: EIO)
    public static let invalid: Code = Code(rawValue: EINVAL)
    public static let nameTooLong: Code = Code(rawValue: ENAMETOOLONG)
    public static let noDevice: Code = Code(rawValue: ENODEV)
    public static let noDeviceOrAddress: Code = Code(rawValue: ENXIO)
    public static let noSpace: Code = Code(rawValue: ENOSPC)
    public static let notFound: Code = Code(rawValue: ENOENT)
    public static let notPermitted: Code = Code(rawValue: EPERM)
    public static let unknownRequest: Code = Code(rawValue: ENOTTY)
    public static let wouldBlock: Code = Code(rawValue: EAGAIN)

    /// Whether the process or the machine has run out of descriptors or memory.
    public var isExhaustion: Bool { [EMFILE, ENFILE, ENOMEM].contains(rawValue) }

    public var description: String { String(cString: strerror(rawValue)) }
  }

  public let code: Code
  /// What was being done, such as "open /dev/video0".
  public let operation: String

  public init(_ code: Code, _ operation: String) {
    self.code = code
    self.operation = operation
  }

  public var description: String { "cannot \(operation): \(code)" }
}

/// Runs a C call that fails with -1 and `errno`, again for as long as a signal interrupts it.
@discardableResult
public func systemCall<T: FixedWidthInteger>(
  _ operation: @autoclosure () -> String, _ call: () -> T
) throws(SystemError) -> T {
  while true {
    let result = call()
    if result != -1 { return result }
    let code = SystemError.Code(rawValue: errno)
    if code.rawValue != EINTR { throw SystemError(code, operation()) }
  }
}

/// Like `systemCall`, but gives nil where the call would have had to wait.
public func nonBlockingCall<T: FixedWidthInteger>(
  _ operation: @autoclosure () -> String, _ call: () -> T
) throws(SystemError) -> T? {
  do {
    return try systemCall(operation(), call)
  } catch {
    if error.code == .wouldBlock { return nil }
    throw error
  }
}
