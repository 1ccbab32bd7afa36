import ChannelCodec
import TestSupport
import Testing

struct PropertyTests {
  private static let seeds: ClosedRange<UInt64> = 1...4

  private let codec = StandardMessageCodec()

  @Test(arguments: seeds)
  func anyValueSurvivesEveryEnvelope(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let methods = StandardMethodCodec()
    for _ in 0..<200 {
      let value = random.value()
      let call = MethodCall(random.string(), value)
      let error = MethodError(code: random.string(), details: value, stackTrace: random.string())
      try #require(try codec.decode(codec.encode(value)) == value)
      try #require(try methods.decodeCall(methods.encode(call)) == call)
      for response in [MethodResponse.success(value), .error(error)] {
        try #require(try methods.decodeResponse(methods.encode(response)) == response)
      }
    }
  }

  @Test(arguments: seeds)
  func messageCutAnywhereIsTruncated(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    for _ in 0..<30 {
      let bytes = codec.encode(random.value(depth: 2))
      for count in 1..<min(bytes.count, 300) {
        let error = try #require(throws: CodecError.self) { try codec.decode(Array(bytes[..<count])) }
        try #require(error.reason == .truncated && error.offset <= count)
      }
    }
  }

  @Test(arguments: seeds)
  func damagedMessageIsRefusedOrReadAsAStableValue(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    var (read, refused) = (0, 0)
    for _ in 0..<500 {
      var bytes = codec.encode(random.value())
      for byte in random.bytes(2) { bytes[Int.random(in: bytes.indices, using: &random)] = byte }
      do throws(CodecError) {
        let canonical = codec.encode(try codec.decode(bytes))
        let again = codec.encode(try codec.decode(canonical))
        #expect(again == canonical)
        read += 1
      } catch {
        #expect((0...bytes.count).contains(error.offset))
        refused += 1
      }
    }
    #expect(read > 0 && refused > 0)
  }
}
