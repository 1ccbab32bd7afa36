import ChannelCodec
import TestSupport
import Testing

struct FramingTests {
  private let frames: [Frame] = [
    .message(id: 0x0102_0304, channel: "é", payload: [9, 8, 7]), .reply(id: 7, payload: []),
    .message(id: 0, channel: "", payload: []), .reply(id: .max, payload: [0]),
  ]
  private let stream = [UInt8](
    hex: """
      03000000 04030201 00 00 0200 c3a9 090807   00000000 07000000 01 00 0000
      00000000 00000000 00 00 0000               01000000 ffffffff 01 00 0000 00
      """)

  private func decode(_ pieces: [ArraySlice<UInt8>], limit: Int = Frame.maxPayloadBytes) throws -> [Frame] {
    var decoder = FrameDecoder(maxPayloadBytes: limit)
    var frames: [Frame] = []
    for piece in pieces {
      decoder.append(piece)
      while let frame = try decoder.next() { frames.append(frame) }
    }
    #expect(decoder.bufferedBytes == 0)
    return frames
  }

  @Test func framesHaveTheirLiteralBytes() { #expect(frames.flatMap { $0.encoded() } == stream) }

  @Test func skippedFrameLeavesTheRestWhereverTheStreamIsCut() throws {
    for cut in 12...stream.count {
      var decoder = FrameDecoder()
      decoder.append(stream[..<cut])
      decoder.skipFrame()
      #expect(decoder.bufferedBytes == max(0, cut - frames[0].encoded().count))
      for byte in stream[cut...] { decoder.append([byte]) }
      var rest: [Frame] = []
      while let frame = try decoder.next() { rest.append(frame) }
      #expect(rest == Array(frames[1...]))
    }
  }

  @Test func everySplitInThreeGivesTheSameFrames() throws {
    for first in 0...stream.count {
      for second in first...stream.count {
        try #require(try decode([stream[..<first], stream[first..<second], stream[second...]]) == frames)
      }
    }
  }

  @Test(arguments: 1...4 as ClosedRange<UInt64>)
  func largeAndSmallFramesSurviveRandomSplits(seed: UInt64) throws {
    var random = SeededGenerator(seed: seed)
    let frames = [3, 600_000, 0, 70_000, 300_000, 12].shuffled(using: &random).map {
      Frame.message(
        id: UInt32($0), channel: "c", payload: random.bytes(min($0, 99)) + repeatElement(1, count: $0))
    }
    var rest = frames.flatMap { $0.encoded() }[...]
    var pieces: [ArraySlice<UInt8>] = []
    while !rest.isEmpty {
      pieces.append(rest.prefix(1 << Int.random(in: 0...18, using: &random)))
      rest = rest.dropFirst(pieces[pieces.count - 1].count)
    }
    #expect(try decode(pieces) == frames)
  }

  private static let faults: [(String, CodecError.Reason, Int)] = [
    ("00000000 01000000 02 00 0000", .expected("a frame kind of 0 or 1"), 8),
    ("00000000 01000000 00 01 0000", .expected("0 in the reserved byte"), 9),
    ("00000000 01000000 01 00 0100", .expected("no channel name in a reply"), 10),
    ("00000000 01000000 00 00 0100 ff", .invalidUTF8, 12),
    ("01000004 01000000 00 00 0000", .payloadTooLarge(limit: 64 << 20), 0),
  ]

  @Test(arguments: faults)
  func badHeaderGivesItsOffsetInTheStream(hex: String, reason: CodecError.Reason, offset: Int) {
    #expect(throws: CodecError(reason, at: stream.count + offset)) {
      try decode([stream[...], [UInt8](hex: hex)[...]])
    }
  }

  @Test func payloadMayBeExactlyTheLimit() throws {
    #expect(try decode([stream[...]], limit: 3) == frames)
    #expect(throws: CodecError(.payloadTooLarge(limit: 2), at: 0)) { try decode([stream[...]], limit: 2) }
  }
}
