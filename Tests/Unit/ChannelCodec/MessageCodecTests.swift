import ChannelCodec
import TestSupport
import Testing

struct MessageCodecTests {
  private let codec = StandardMessageCodec()

  private static let literals: [(ChannelValue, String)] = [
    (.null, "00"), (true, "01"), (false, "02"), (0, "03 00000000"), (-1, "03 ffffffff"),
    (2_147_483_647, "03 ffffff7f"), (-2_147_483_648, "03 00000080"),
    (2_147_483_648, "04 00000080 00000000"), (-2_147_483_649, "04 ffffff7f ffffffff"),
    (.int(.min), "04 00000000 00000080"), (1.5, "06 00000000000000 000000000000f83f"),
    (.double(-.infinity), "06 00000000000000 000000000000f0ff"),
    ("", "07 00"), ("é😀", "07 06 c3a9 f09f9880"), ("a\0b", "07 03 610062"),
    (.bytes([]), "08 00"), (.bytes([0, 255]), "08 02 00ff"),
    (.int32List([1, -2]), "09 02 0000 01000000 feffffff"), (.int32List([]), "09 00 0000"),
    (.int64List([1]), "0a 01 000000000000 0100000000000000"),
    (.float64List([1.5]), "0b 01 000000000000 000000000000f83f"), (.float64List([]), "0b 00 000000000000"),
    (.float32List([1.5]), "0e 01 0000 0000c03f"),
    ([], "0c 00"), ([1, [2.0]], "0c 02 0301000000 0c 01 06 000000000000 0000000000000040"),
    ([0, 1.5], "0c 02 0300000000 06 000000000000f83f"),
    ([:], "0d 00"), (["a": true, [.null]: false], "0d 02 070161 01 0c0100 02"),
  ]

  @Test(arguments: literals)
  func valueHasItsLiteralBytesBothWays(value: ChannelValue, hex: String) throws {
    #expect(codec.encode(value) == [UInt8](hex: hex))
    #expect(try codec.decode([UInt8](hex: hex)) == value)
  }

  @Test(arguments: [(253, "fd"), (254, "fe fe00"), (65535, "fe ffff"), (65536, "ff 00000100")])
  func sizeTakesItsShortestForm(count: Int, hex: String) throws {
    let body = [UInt8](repeating: 7, count: count)
    let bytes = [8] + [UInt8](hex: hex) + body
    #expect(codec.encode(.bytes(body)) == bytes)
    #expect(try codec.decode(bytes) == .bytes(body))
  }

  private static let otherSpellings: [(String, ChannelValue)] = [
    ("", .null), ("04 0100000000000000", 1), ("05 02 6666", "ff"), ("07 fe0100 61", "a"),
    ("07 ff01000000 61", "a"), ("09 01 ffff 01000000", .int32List([1])),
  ]

  @Test(arguments: otherSpellings)
  func formsThatAreNeverWrittenAreStillRead(hex: String, value: ChannelValue) throws {
    #expect(try codec.decode([UInt8](hex: hex)) == value)
  }

  @Test(arguments: [UInt64(1) << 63, 0x7ff8_0000_0000_1234])
  func negativeZeroAndNaNKeepTheirBits(bits: UInt64) throws {
    #expect(try codec.decode(codec.encode(.double(Double(bitPattern: bits)))).double?.bitPattern == bits)
  }

  private static let faults: [(String, CodecError.Reason, Int)] = [
    ("03 0100", .truncated, 1), ("06 0000", .truncated, 1), ("06 00000000000000 00", .truncated, 8),
    ("07 fe01", .truncated, 2), ("07 03 6162", .truncated, 2), ("0d 01 00", .truncated, 3),
    ("0f", .unknownTag(15), 0), ("0c 02 00 80 00", .unknownTag(128), 3), ("00 00", .trailingBytes, 1),
    ("07 02 c328", .invalidUTF8, 2), ("07 02 c080", .invalidUTF8, 2), ("0c 01 07 03 eda080", .invalidUTF8, 4),
    // Sizes that would take up to 160 GB, were they believed.
    ("08 ffffffffff", .truncated, 6), ("0b ffffffffff 0000", .truncated, 8),
    ("0c ffffffffff", .truncated, 6), ("0d ffffffffff", .truncated, 6),
  ]

  @Test(arguments: faults)
  func badBytesGiveTheReasonAndOffset(hex: String, reason: CodecError.Reason, offset: Int) {
    #expect(throws: CodecError(reason, at: offset)) { try codec.decode([UInt8](hex: hex)) }
  }

  @Test func nestingStopsAtTheDepthLimit() throws {
    func nested(_ depth: Int) -> [UInt8] { (0..<depth).flatMap { _ in [12, 1] } + [0] }
    #expect(try codec.encode(codec.decode(nested(128))) == nested(128))
    for depth in [129, 100_000] {
      #expect(throws: CodecError(.tooDeep(limit: 128), at: 256)) { try codec.decode(nested(depth)) }
    }
  }

  @Test func valuesAreLimitedAndATypedListCountsAsOne() throws {
    let small = StandardMessageCodec(limits: .init(values: 3))
    let allowed: ChannelValue = [.null, .int32List([1, 2, 3, 4])]
    #expect(try small.decode(codec.encode(allowed)) == allowed)
    #expect(throws: CodecError(.tooManyValues(limit: 3), at: 4)) { try small.decode([12, 3, 0, 0, 0]) }
  }

  @Test func accessorsGiveNilForWhatIsNotThere() {
    let value: ChannelValue = ["a": 1, "list": .int32List([4, 5]), "a": 2]
    #expect(value["a"]?.int == 2)
    #expect(value["a"]?.double == 2)
    #expect(value["list"]?[1]?.int == 5)
    #expect(value["list"]?[2] == nil)
    #expect(value["a"]?.string == nil)
    #expect(value["b"] == nil)
    #expect(ChannelValue.record(["kept": 1, "absent": nil]) == ["kept": 1])
  }
}
