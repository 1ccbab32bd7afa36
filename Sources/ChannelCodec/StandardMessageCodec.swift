/// Flutter's `StandardMessageCodec`: one value to bytes and back.
public struct StandardMessageCodec: Sendable {
  /// Bounds on what one message may decode to.
  public struct Limits: Sendable {
    /// Lists, maps and extension values inside one another.
    public var depth: Int
    /// Values in all. A typed list counts as one.
    public var values: Int

    /// Limits on nesting and on the number of values in one payload.
    public init(depth: Int = 128, values: Int = 1_000_000) {
      self.depth = depth
      self.values = values
    }
  }

  /// What decoding refuses to go beyond.
  public var limits: Limits
  /// Handles the tags from 128 up. Without one, decoding them fails.
  public var `extension`: (any CodecExtension)?

  /// A codec for the standard types, and for those of `extension`.
  public init(limits: Limits = Limits(), extension: (any CodecExtension)? = nil) {
    self.limits = limits
    self.extension = `extension`
  }

  /// The bytes that Flutter writes for this value.
  public func encode(_ value: ChannelValue) -> [UInt8] {
    var writer = MessageWriter(codec: self)
    writer.writeValue(value)
    return writer.bytes
  }

  /// Decodes a whole message. No bytes at all are null, which is how Dart sends it.
  public func decode(_ bytes: [UInt8]) throws(CodecError) -> ChannelValue {
    if bytes.isEmpty { return .null }
    var reader = MessageReader(bytes, codec: self)
    let value = try reader.readValue()
    try reader.expectEnd()
    return value
  }
}
