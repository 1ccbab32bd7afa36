/// Flutter's `StandardMethodCodec`: calls and their responses to bytes and back.
public struct StandardMethodCodec: Sendable {
  private static let successMark: UInt8 = 0
  private static let errorMark: UInt8 = 1

  private let values: StandardMessageCodec

  /// A method codec that reads and writes its values with `values`.
  public init(_ values: StandardMessageCodec = StandardMessageCodec()) { self.values = values }

  /// The payload of a call or an event.
  public func encode(_ call: MethodCall) -> [UInt8] {
    var writer = MessageWriter(codec: values)
    writer.writeValue(.string(call.method))
    writer.writeValue(call.arguments)
    return writer.bytes
  }

  /// The payload of a reply, which is empty for "not implemented".
  public func encode(_ response: MethodResponse) -> [UInt8] {
    var writer = MessageWriter(codec: values)
    switch response {
    case .notImplemented: break
    case .success(let result):
      writer.writeInteger(Self.successMark)
      writer.writeValue(result)
    case .error(let error):
      writer.writeInteger(Self.errorMark)
      writer.writeValue(.string(error.code))
      writer.writeValue(error.message.map(ChannelValue.string) ?? .null)
      writer.writeValue(error.details)
      if let trace = error.stackTrace { writer.writeValue(.string(trace)) }
    }
    return writer.bytes
  }

  /// Reads a whole payload as a call. Trailing bytes are an error.
  public func decodeCall(_ bytes: [UInt8]) throws(CodecError) -> MethodCall {
    var reader = MessageReader(bytes, codec: values)
    let call = MethodCall(try reader.readString(as: "a method name"), try reader.readValue())
    try reader.expectEnd()
    return call
  }

  /// Reads a whole payload as a reply. An error envelope is returned, not thrown.
  public func decodeResponse(_ bytes: [UInt8]) throws(CodecError) -> MethodResponse {
    if bytes.isEmpty { return .notImplemented }
    var reader = MessageReader(bytes, codec: values)
    let response: MethodResponse
    switch try reader.readInteger(UInt8.self) {
    case Self.successMark:
      response = .success(try reader.readValue())
    case Self.errorMark:
      response = .error(
        MethodError(
          code: try reader.readString(as: "an error code"),
          message: try reader.readOptionalString(as: "an error message"),
          details: try reader.readValue(),
          stackTrace: reader.isAtEnd ? nil : try reader.readOptionalString(as: "a stack trace")))
    default:
      throw CodecError(.expected("0 for success or 1 for an error"), at: 0)
    }
    try reader.expectEnd()
    return response
  }
}

extension MessageReader {
  fileprivate mutating func readOptionalString(as role: String) throws(CodecError) -> String? {
    let start = offset
    switch try readValue() {
    case .string(let string): return string
    case .null: return nil
    default: throw CodecError(.expected(role), at: start)
    }
  }

  fileprivate mutating func readString(as role: String) throws(CodecError) -> String {
    let start = offset
    guard let string = try readOptionalString(as: role) else { throw CodecError(.expected(role), at: start) }
    return string
  }
}
