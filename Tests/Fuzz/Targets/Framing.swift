import ChannelCodec

extension FuzzTarget {
  /// The input's first byte says how finely the rest, a stream, is cut. That must make no difference.
  static let framing: FuzzTarget = FuzzTarget(name: "framing", seeds: framingSeeds) { input in
    guard let first = input.first else { return false }
    let stream = Array(input.dropFirst())
    let whole = try Reading(stream, step: max(1, stream.count))
    try promise("the cuts make no difference", try Reading(stream, step: Int(first) + 1) == whole)
    return !whole.frames.isEmpty && whole.error == nil
  }
}

private struct Reading: Equatable {
  var frames: [Frame] = []
  var error: CodecError?

  init(_ stream: [UInt8], step: Int) throws {
    var decoder = FrameDecoder()
    var consumed = 0
    for start in stride(from: 0, to: stream.count, by: step) where error == nil {
      let piece = stream[start...].prefix(step)
      decoder.append(piece)
      do {
        while let frame = try decoder.next() {
          let bytes = frame.encoded()
          try promise(
            "a frame encodes to the bytes that it came from", stream[consumed...].starts(with: bytes))
          consumed += bytes.count
          frames.append(frame)
        }
      } catch let fault as CodecError {
        try promise("an error points into its frame", (consumed..<piece.endIndex).contains(fault.offset))
        error = fault
      }
      try promise("every other byte is still held", decoder.bufferedBytes == piece.endIndex - consumed)
    }
  }
}

private func framingSeeds() -> [[UInt8]] {
  let frames: [Frame] = [
    .message(id: 1, channel: "barcode_scan", payload: StandardMethodCodec().encode(MethodCall("stopCamera"))),
    .message(id: 0, channel: "語", payload: []), .reply(id: .max, payload: .ramp(300)),
    .reply(id: 2, payload: []),
  ]
  let encoded = frames.map { $0.encoded() }
  return encoded.map { [0] + $0 } + [[12] + encoded.flatMap(\.self)]
}
