/// A value under an extension tag.
public struct CustomValue: Equatable, Sendable {
  /// Tags below this belong to Flutter.
  public static let firstTag: UInt8 = 128

  /// The type byte, 128 or above.
  public let tag: UInt8
  /// What follows the tag.
  public var value: ChannelValue

  /// - Precondition: `tag` is at least ``firstTag``.
  public init(tag: UInt8, value: ChannelValue) {
    precondition(tag >= Self.firstTag, "tags below 128 belong to Flutter")
    self.tag = tag
    self.value = value
  }
}

/// Gives meaning to the tags from 128 up, as subclassing `StandardMessageCodec` does in Dart.
public protocol CodecExtension: Sendable {
  /// Reads what follows `tag`, or returns nil without reading when the tag is unknown.
  func read(tag: UInt8, from reader: inout MessageReader) throws(CodecError) -> ChannelValue?

  /// Writes what follows the tag, which is already written.
  func write(_ custom: CustomValue, to writer: inout MessageWriter)
}

/// Pigeon's convention: each of its tags is followed by one ordinary value.
public struct PigeonExtension: CodecExtension {
  private let tags: ClosedRange<UInt8>

  /// Accepts these tags, and leaves the rest unknown.
  public init(tags: ClosedRange<UInt8> = CustomValue.firstTag...UInt8.max) { self.tags = tags }

  public func read(tag: UInt8, from reader: inout MessageReader) throws(CodecError) -> ChannelValue? {
    tags.contains(tag) ? try reader.readValue() : nil
  }

  public func write(_ custom: CustomValue, to writer: inout MessageWriter) {
    writer.writeValue(custom.value)
  }
}
