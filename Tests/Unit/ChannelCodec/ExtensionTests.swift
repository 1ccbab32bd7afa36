import ChannelCodec
import TestSupport
import Testing

struct ExtensionTests {
  /// Tag 200 is an aligned 64-bit number with no tag of its own.
  private struct Timestamps: CodecExtension {
    func read(tag: UInt8, from reader: inout MessageReader) throws(CodecError) -> ChannelValue? {
      guard tag == 200 else { return nil }
      try reader.align(to: 8)
      return .int(try reader.readInteger(Int64.self))
    }

    func write(_ custom: CustomValue, to writer: inout MessageWriter) {
      writer.align(to: 8)
      writer.writeInteger(Int64(custom.value.int ?? 0))
    }
  }

  @Test func extensionDecidesTheBytesAfterItsTag() throws {
    let codec = StandardMessageCodec(extension: Timestamps())
    let value: ChannelValue = [.custom(CustomValue(tag: 200, value: 5))]
    let bytes = [UInt8](hex: "0c01 c8 0000000000 0500000000000000")
    #expect(codec.encode(value) == bytes)
    #expect(try codec.decode(bytes) == value)
    #expect(throws: CodecError(.truncated, at: 8)) { try codec.decode(bytes.dropLast()) }
    #expect(throws: CodecError(.unknownTag(201), at: 0)) { try codec.decode([201, 0]) }
  }

  @Test func pigeonTypesTravelInCalls() throws {
    let codec = StandardMethodCodec(StandardMessageCodec(extension: PigeonExtension(tags: 129...130)))
    let call = MethodCall("m", .custom(CustomValue(tag: 129, value: [true])))
    #expect(codec.encode(call) == [UInt8](hex: "07016d 81 0c0101"))
    #expect(try codec.decodeCall([UInt8](hex: "07016d 81 0c0101")) == call)
    #expect(throws: CodecError(.unknownTag(131), at: 3)) {
      try codec.decodeCall([UInt8](hex: "07016d 83 00"))
    }
  }

  @Test func extensionsCannotTakeFluttersTagsOrEscapeTheDepthLimit() {
    let codec = StandardMessageCodec(extension: PigeonExtension(tags: 0...255))
    #expect(throws: CodecError(.unknownTag(127), at: 0)) { try codec.decode([127, 0]) }
    #expect(throws: CodecError(.tooDeep(limit: 128), at: 128)) {
      try codec.decode(Array(repeating: 128, count: 100_000))
    }
  }
}
