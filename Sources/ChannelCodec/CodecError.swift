/// Why bytes could not be decoded, and where.
public struct CodecError: Error, Equatable, Sendable, CustomStringConvertible {
  /// The kinds of fault.
  public enum Reason: Equatable, Sendable {
    case truncated
    case unknownTag(UInt8)
    case invalidUTF8
    case trailingBytes
    /// The envelope or frame header needs something else here.
    case expected(String)
    case tooDeep(limit: Int)
    case tooManyValues(limit: Int)
    case payloadTooLarge(limit: Int)
  }

  /// What is wrong.
  public let reason: Reason
  /// Bytes from the start of the payload or, for a framing error, of the stream.
  public let offset: Int

  /// A fault at a byte offset, for an extension to throw.
  public init(_ reason: Reason, at offset: Int) {
    self.reason = reason
    self.offset = offset
  }

  /// Whether the input was refused for its size rather than its form.
  public var exceedsLimit: Bool {
    switch reason {
    case .tooDeep, .tooManyValues, .payloadTooLarge: true
    default: false
    }
  }

  /// The fault and its place, for people.
  public var description: String {
    let cause =
      switch reason {
      case .truncated: "the message ends inside a value"
      case .unknownTag(let tag): "unknown type tag \(tag)"
      case .invalidUTF8: "a string is not valid UTF-8"
      case .trailingBytes: "bytes follow the end of the message"
      case .expected(let what): "expected \(what)"
      case .tooDeep(let limit): "values nest deeper than \(limit)"
      case .tooManyValues(let limit): "the message holds more than \(limit) values"
      case .payloadTooLarge(let limit): "the payload is larger than \(limit) bytes"
      }
    if case .payloadTooLarge = reason { return cause }
    return "\(cause), at byte \(offset)"
  }
}
