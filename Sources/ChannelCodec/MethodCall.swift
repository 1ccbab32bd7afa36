/// A method's name with its argument.
public struct MethodCall: Equatable, Sendable {
  /// The method's name.
  public var method: String
  /// One value; by custom a map when there are several, and null for none.
  public var arguments: ChannelValue

  /// A call of `method`.
  public init(_ method: String, _ arguments: ChannelValue = .null) {
    self.method = method
    self.arguments = arguments
  }
}

/// A failed call, which Dart sees as a `PlatformException`.
public struct MethodError: Error, Equatable, Sendable, CustomStringConvertible {
  /// A stable name for programs to match.
  public var code: String
  /// The cause, for people.
  public var message: String?
  /// Anything more that the sender attached, or null.
  public var details: ChannelValue
  /// Sent by some embedders only.
  public var stackTrace: String?

  /// An error with the fields of Dart's `PlatformException`.
  public init(code: String, message: String? = nil, details: ChannelValue = .null, stackTrace: String? = nil)
  {
    self.code = code
    self.message = message
    self.details = details
    self.stackTrace = stackTrace
  }

  /// The message, then the code.
  public var description: String { message.map { "\($0) (\(code))" } ?? code }
}

/// The three ways a call can end.
public enum MethodResponse: Equatable, Sendable {
  case success(ChannelValue)
  case error(MethodError)
  case notImplemented
}
