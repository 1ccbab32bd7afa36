/// Cuts a byte stream into frames, however the bytes were split on the way.
///
/// It holds only bytes that have arrived. After an error the framing is lost, so close the stream.
public struct FrameDecoder: Sendable {
  /// A buffer that grew past this for one large frame is given back afterwards.
  private static let retainedCapacity: Int = 256 << 10

  private let maxPayloadBytes: Int
  private var buffer: [UInt8] = []
  private var start: Int = 0
  private var streamOffset: Int = 0
  /// What is still to come of a frame that was skipped.
  private var unwantedBytes: Int = 0

  /// A decoder that refuses any frame with a larger payload.
  public init(maxPayloadBytes: Int = Frame.maxPayloadBytes) { self.maxPayloadBytes = maxPayloadBytes }

  /// Bytes that have arrived and are not yet part of a returned frame.
  public var bufferedBytes: Int { buffer.count - start }

  /// The id in the next frame's header, once that has arrived: whom to tell when `next` throws.
  public var pendingID: UInt32? { bufferedBytes >= Frame.headerBytes ? field(at: 4) as UInt32 : nil }

  /// Takes the next bytes of the stream, cut anywhere.
  public mutating func append(_ bytes: some Sequence<UInt8>) {
    buffer.removeFirst(start)
    start = 0
    buffer.append(contentsOf: bytes)
    if unwantedBytes > 0 { discardUnwanted() }
  }

  /// Forgets the next frame, both what has arrived of it and what is still to come, so that the
  /// stream goes on with the one after. It does nothing until that frame's header has arrived.
  public mutating func skipFrame() {
    guard pendingID != nil else { return }
    unwantedBytes = Frame.headerBytes + Int(field(at: 10) as UInt16) + Int(clamping: field(at: 0) as UInt32)
    discardUnwanted()
  }

  /// The next whole frame, or nil until more bytes arrive.
  public mutating func next() throws(CodecError) -> Frame? {
    guard let id = pendingID else { return nil }
    let payloadBytes = Int(clamping: field(at: 0) as UInt32)
    let kind: UInt8 = field(at: 8)
    let nameBytes = Int(field(at: 10) as UInt16)
    guard kind <= Frame.replyKind else { throw fault(.expected("a frame kind of 0 or 1"), at: 8) }
    guard field(at: 9) as UInt8 == 0 else { throw fault(.expected("0 in the reserved byte"), at: 9) }
    guard kind == Frame.messageKind || nameBytes == 0 else {
      throw fault(.expected("no channel name in a reply"), at: 10)
    }
    guard payloadBytes <= maxPayloadBytes else {
      throw fault(.payloadTooLarge(limit: maxPayloadBytes), at: 0)
    }
    guard bufferedBytes - Frame.headerBytes - nameBytes >= payloadBytes else { return nil }

    let nameEnd = start + Frame.headerBytes + nameBytes
    guard let channel = String(validating: buffer[nameEnd - nameBytes..<nameEnd], as: UTF8.self) else {
      throw fault(.invalidUTF8, at: Frame.headerBytes)
    }
    let payload = Array(buffer[nameEnd..<nameEnd + payloadBytes])
    discard(Frame.headerBytes + nameBytes + payloadBytes)
    return kind == Frame.replyKind
      ? .reply(id: id, payload: payload) : .message(id: id, channel: channel, payload: payload)
  }

  private mutating func discardUnwanted() {
    let count = min(unwantedBytes, bufferedBytes)
    unwantedBytes -= count
    discard(count)
  }

  private mutating func discard(_ count: Int) {
    start += count
    streamOffset &+= count
    if buffer.capacity > Self.retainedCapacity, bufferedBytes < Self.retainedCapacity / 2 {
      buffer = Array(buffer[start...])
      start = 0
    }
  }

  private func field<T: FixedWidthInteger & BitwiseCopyable>(at offset: Int) -> T {
    buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: start + offset, as: T.self) }
  }

  private func fault(_ reason: CodecError.Reason, at offset: Int) -> CodecError {
    CodecError(reason, at: streamOffset &+ offset)
  }
}
