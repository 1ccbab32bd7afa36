import ChannelCodec
import TestSupport
import Testing

struct MethodCodecTests {
  private let codec = StandardMethodCodec()

  @Test func callAlignsItsArgumentFromTheStartOfItsName() throws {
    let bytes = [UInt8](hex: "07 02 676f 06 000000 000000000000f83f")
    #expect(codec.encode(MethodCall("go", 1.5)) == bytes)
    #expect(try codec.decodeCall(bytes) == MethodCall("go", 1.5))
  }

  private static let responses: [(MethodResponse, String)] = [
    (.notImplemented, ""), (.success(.null), "00 00"), (.success(1.5), "00 06 000000000000 000000000000f83f"),
    (.error(MethodError(code: "c")), "01 070163 00 00"),
    (.error(MethodError(code: "c", message: "m", details: true)), "01 070163 07016d 01"),
    (.error(MethodError(code: "c", stackTrace: "t")), "01 070163 00 00 070174"),
  ]

  @Test(arguments: responses)
  func responseHasItsLiteralBytesBothWays(response: MethodResponse, hex: String) throws {
    #expect(codec.encode(response) == [UInt8](hex: hex))
    #expect(try codec.decodeResponse([UInt8](hex: hex)) == response)
  }

  @Test func nullStackTraceIsNone() throws {
    #expect(try codec.decodeResponse([UInt8](hex: "01 070163 00 00 00")) == .error(MethodError(code: "c")))
  }

  private static let badCalls: [(String, CodecError.Reason, Int)] = [
    ("", .truncated, 0), ("00 00", .expected("a method name"), 0), ("070161", .truncated, 3),
    ("070161 00 00", .trailingBytes, 4),
  ]

  @Test(arguments: badCalls)
  func badCallGivesTheReasonAndOffset(hex: String, reason: CodecError.Reason, offset: Int) {
    #expect(throws: CodecError(reason, at: offset)) { try codec.decodeCall([UInt8](hex: hex)) }
  }

  private static let badResponses: [(String, CodecError.Reason, Int)] = [
    ("02 00", .expected("0 for success or 1 for an error"), 0), ("00", .truncated, 1),
    ("00 00 00", .trailingBytes, 2), ("01 00 00 00", .expected("an error code"), 1),
    ("01 070163 01 00", .expected("an error message"), 4),
    ("01 070163 00 00 01", .expected("a stack trace"), 6), ("01 070163 00 00 00 00", .trailingBytes, 7),
  ]

  @Test(arguments: badResponses)
  func badResponseGivesTheReasonAndOffset(hex: String, reason: CodecError.Reason, offset: Int) {
    #expect(throws: CodecError(reason, at: offset)) { try codec.decodeResponse([UInt8](hex: hex)) }
  }
}
