@_exported import BridgeProtocol
import Posix

/// Blocking calls and incoming messages on one socket, for any number of threads.
///
/// There is no thread of its own: of the threads that wait, one reads for all.
public final class Connection: Sendable {
  /// Beyond this many uncollected lists that a later one replaces, the oldest are dropped. No other message is.
  public static let maxUnreadMessages: Int = 4096

  /// A read gives up after this long, so only a deadline nearer than this costs a call to `poll`.
  private static let longestWait: Duration = .seconds(1)

  private struct State {
    var lastID: UInt32 = 0
    var awaited: Set<UInt32> = []
    var replies: [UInt32: [UInt8]] = [:]
    var inbox: Inbox = Inbox()
    var descriptors: [Descriptor] = []
    var isReading: Bool = false
    var failure: ConnectionError?
  }

  private struct Input {
    var decoder: FrameDecoder = FrameDecoder()
    var buffer: [UInt8] = Array(repeating: 0, count: 64 << 10)
  }

  private let socket: UnixSocket
  private let codec: StandardMethodCodec = StandardMethodCodec()
  private let state: Locked<State> = Locked(State())
  private let input: Locked<Input> = Locked(Input())
  private let output: Locked<Void> = Locked(())

  /// Takes over a connected socket.
  public init(_ socket: UnixSocket) {
    self.socket = socket
    socket.limitWaits(to: Self.longestWait)
  }

  /// Connects to the socket at `path`.
  public convenience init(path: String) throws {
    let socket: UnixSocket
    do {
      socket = try UnixSocket.connect(to: path)
    } catch {
      guard error.code == .notFound || error.code == .connectionRefused else { throw error }
      throw ConnectionError.noDaemon(path: path)
    }
    self.init(socket)
  }

  /// Ends the connection, and with it every wait.
  public func close() { socket.hangUp() }

  /// Sends a call, with any descriptors, and waits for its response.
  public func send(
    _ call: MethodCall, on channel: String, descriptors: [Descriptor] = [], until deadline: Instant?
  ) throws -> MethodResponse {
    let payload = codec.encode(call)
    guard payload.count <= Frame.maxPayloadBytes else {
      return .error(MethodError(.limitExceeded, "the call is larger than \(Frame.maxPayloadBytes >> 20) MiB"))
    }
    let id = state.withLock { state in
      state.lastID = state.lastID % .max + 1
      state.awaited.insert(state.lastID)
      return state.lastID
    }
    defer {
      state.withLock { state in
        state.awaited.remove(id)
        state.replies[id] = nil
      }
    }
    let bytes = Frame.message(id: id, channel: channel, payload: payload).encoded()
    do {
      try output.withLock { _ in try write(bytes, descriptors: descriptors, until: deadline) }
    } catch {
      // Nothing can follow a part of a frame. If the daemon has hung up, reading finds its last word.
      socket.stopSending()
    }
    guard let reply = try wait(until: deadline, { $0.replies[id] }) else { throw ConnectionError.timedOut }
    return try codec.decodeResponse(reply)
  }

  /// The next call that the peer made, or nil at the deadline.
  public func nextMessage(until deadline: Instant?) throws -> MethodCall? {
    try wait(until: deadline) { $0.inbox.take() }.map(codec.decodeCall)
  }

  /// The descriptors that came most recently.
  public func takeDescriptors() -> [Descriptor] {
    state.withLock { state in
      defer { state.descriptors = [] }
      return state.descriptors
    }
  }

  func withInbox<Result>(_ body: (inout Inbox) -> Result) -> Result { state.withLock { body(&$0.inbox) } }

  /// Reads meanwhile, since the daemon takes nothing from a client for which output waits.
  private func write(_ bytes: [UInt8], descriptors: [Descriptor], until deadline: Instant?) throws {
    var sent = try socket.send(bytes[...], descriptors: descriptors, waits: false) ?? 0
    while sent < bytes.count {
      guard try socket.waitForRoomOrInput(until: deadline) else { throw ConnectionError.timedOut }
      _ = try wait(until: .now) { _ in nil }
      sent += try socket.send(bytes[sent...], descriptors: sent == 0 ? descriptors : [], waits: false) ?? 0
    }
  }

  private func wait(until deadline: Instant?, _ take: (inout State) -> [UInt8]?) throws(ConnectionError)
    -> [UInt8]?
  {
    enum Turn {
      case done([UInt8])
      case failed(ConnectionError)
      case read
    }
    while true {
      let turn: Turn? = state.wait(until: deadline) { state in
        if let payload = take(&state) { return .done(payload) }
        if let failure = state.failure { return .failed(failure) }
        if state.isReading { return nil }
        state.isReading = true
        return .read
      }
      switch turn {
      case nil: return nil
      case .done(let payload): return payload
      case .failed(let failure): throw failure
      case .read: if !read(until: deadline) { return nil }
      }
    }
  }

  /// Reads once and files what came. Returns false if the deadline came first.
  private func read(until deadline: Instant?) -> Bool {
    var (frames, descriptors, failure, isInTime): ([Frame], [Descriptor], ConnectionError?, Bool) = (
      [], [], nil, true
    )
    do {
      let isFar = deadline.map { $0 > .now + Self.longestWait } ?? true
      isInTime = try isFar || Descriptor.waitForInput([socket.descriptor], until: deadline) != nil
      try input.withLock { input in
        guard isInTime,
          let count = try socket.receive(into: &input.buffer, descriptors: &descriptors, waits: true)
        else { return }
        if count == 0 { failure = .disconnected }
        input.decoder.append(input.buffer[..<count])
        while let frame = try input.decoder.next() { frames.append(frame) }
      }
    } catch {
      failure = error is CodecError ? .unexpectedReply("\(error)") : .disconnected
    }
    state.withLock { state in
      for frame in frames {
        switch frame {
        case .reply(let id, let payload): if state.awaited.contains(id) { state.replies[id] = payload }
        case .message(_, _, let payload): state.inbox.add(payload)
        }
      }
      if !descriptors.isEmpty { state.descriptors = descriptors }
      (state.failure, state.isReading) = (failure, false)
    }
    return isInTime
  }
}
