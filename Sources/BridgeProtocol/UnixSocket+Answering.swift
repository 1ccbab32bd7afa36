import Posix

extension UnixSocket {
  /// A helper's main loop: answers the daemon's calls, one at a time, until the socket closes. Descriptors
  /// travel with a call and with its reply.
  package func answerCalls(
    _ answer: (MethodCall, [Descriptor]) throws -> (response: MethodResponse, descriptors: [Descriptor])
  ) throws {
    let codec = StandardMethodCodec()
    var decoder = FrameDecoder()
    var buffer = [UInt8](repeating: 0, count: 64 << 10)
    var received: [Descriptor] = []
    while let count = try receive(into: &buffer, descriptors: &received, waits: true), count > 0 {
      decoder.append(buffer[..<count])
      while case .message(let id, _, let payload) = try decoder.next() {
        let (response, descriptors) = try answer(codec.decodeCall(payload), received)
        received = []
        try sendAll(Frame.reply(id: id, payload: codec.encode(response)).encoded(), descriptors: descriptors)
      }
    }
  }
}
