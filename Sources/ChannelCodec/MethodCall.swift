/// A method's name with its argument.
public struct MethodCall: Equatable, Sendable {
  public var method: String
  public var arguments: ChannelValue

  public init(_ method: String, _ arguments: ChannelValue = .null) {
    self.method = method
    self.arguments = arguments
  }
}

/// A failed call, which Dart sees as a `PlatformException`.
public struct MethodError: Error, Equatable, Sendable, CustomStringConvertible {
  public var code: String
  public var message: String?
  public var details: ChannelValue
  /// Sent by some embedders only.
  public var stackTrace: String?

  public init(code: String, message: String? = nil, details: ChannelValue = .null, stackTrace: String? = nil)
  {
    self.code = code
    self.message = message
    self.details = details
    self.stackTrace = stackTrace
  }

  public var description: String { message.map { "\($0) (\(code))" } ?? code }
}

/// The three ways a call can end.
public enum MethodResponse: Equatable, Sendable {
  case success(ChannelValue)
  case error(MethodError)
  case notImplemented
}
