/// Why an exchange with the daemon failed. The daemon's own refusals are thrown as `MethodError`.
public enum ConnectionError: Error, Equatable, CustomStringConvertible {
  /// Nothing listens at this socket path.
  case noDaemon(path: String)
  /// The daemon has gone, or the client was closed. Make a new client.
  case disconnected
  /// No reply came in time. The connection is still usable.
  case timedOut
  /// The daemon does not know the method or its channel.
  case notImplemented(method: String)
  /// The daemon sent something that breaks the protocol.
  case unexpectedReply(String)

  /// The cause, for people.
  public var description: String {
    switch self {
    case .noDaemon(let path): "no daemon listens at \(path); start one with `bridged serve`"
    case .disconnected: "the daemon closed the connection"
    case .timedOut: "the daemon did not answer in time"
    case .notImplemented(let method): "the daemon does not implement \(method)"
    case .unexpectedReply(let fault): "cannot understand the daemon: \(fault)"
    }
  }
}

extension MethodResponse {
  /// The result of a call to `method`, or its failure as an error.
  public func result(of method: String) throws -> ChannelValue {
    switch self {
    case .success(let value): return value
    case .error(let error): throw error
    case .notImplemented: throw ConnectionError.notImplemented(method: method)
    }
  }
}
