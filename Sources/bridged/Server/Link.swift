import ChannelCodec
import Posix

/// A framed connection on the event loop, to a client or to a worker. It never waits for its peer.
@MainActor
final class Link {
  enum Ending {
    case hungUp
    case framingLost(CodecError)
    case tooFarBehind
  }

  /// A peer with more than this waiting for it, beyond the frame now leaving, is cut off.
  static let maxBacklog: (bytes: Int, frames: Int) = (16 << 20, 4096)

  private static var readBuffer: [UInt8] = Array(repeating: 0, count: 256 << 10)

  var onFrame: (Frame) -> Void = { _ in }
  /// Gives the last frame to send when framing is lost, from the id in the header at fault.
  var farewell: (CodecError, _ id: UInt32) -> Frame? = { _, _ in nil }
  /// Called once, from the loop rather than from inside another call, unless `close` ended the link.
  var onEnd: (Ending) -> Void = { _ in }
  /// Whether replies are still owed, for which a peer that has only finished sending would wait.
  var owesReplies: () -> Bool = { false }
  /// Called with the difference whenever `heldBytes` has changed.
  var onHeldBytesChange: (Int) -> Void = { _ in }

  /// What has arrived and is not yet delivered, and what waits to leave.
  var heldBytes: (input: Int, output: Int) { (decoder.bufferedBytes, outbox.byteCount) }

  private let socket: UnixSocket
  private let loop: EventLoop
  private var token: EventLoop.Token = 0
  private var decoder: FrameDecoder
  private var enclosures: Enclosures = Enclosures()
  private var outbox: Outbox = Outbox()
  private var watched: Epoll.Events = .input
  private var reportedBytes: Int = 0
  private(set) var isPaused: Bool = false
  private var inputHasEnded: Bool = false
  private(set) var isOpen: Bool = true

  /// The loop keeps the link alive until it ends.
  init(_ socket: UnixSocket, maxPayloadBytes: Int = Frame.maxPayloadBytes, loop: EventLoop)
    throws(SystemError)
  {
    self.socket = socket
    self.loop = loop
    decoder = FrameDecoder(maxPayloadBytes: maxPayloadBytes)
    token = try loop.watch(socket.descriptor) { [self] in handle($0) }
  }

  func send(_ frame: Frame, descriptors: [Descriptor] = [], replacing topic: Outbox.Topic? = nil) {
    send(frame.encoded(), descriptors: descriptors, replacing: topic)
  }

  /// Sends two frames in one write, so that this process cannot die between them. If the peer is behind, both
  /// wait, and the second gives way to the next on its topic.
  func send(_ frame: Frame, with follower: Frame, replacing topic: Outbox.Topic) {
    guard !outbox.isEmpty else {
      return send(frame.encoded() + follower.encoded(), descriptors: [], replacing: nil)
    }
    send(frame)
    send(follower, replacing: topic)
  }

  private func send(_ bytes: [UInt8], descriptors: [Descriptor], replacing topic: Outbox.Topic?) {
    guard isOpen else { return }
    let isBackedUp = !outbox.isEmpty
    // Usually the socket takes it all. If it fails, it fails again in `flush`.
    let sent = isBackedUp ? 0 : (try? socket.send(bytes[...], descriptors: descriptors, waits: false)) ?? 0
    if sent == bytes.count { return }
    outbox.append(
      sent == 0 ? bytes : Array(bytes[sent...]), descriptors: sent == 0 ? descriptors : [],
      topic: sent == 0 ? topic : nil)
    if !isBackedUp {
      flush()
    } else if outbox.byteCount > Self.maxBacklog.bytes || outbox.frameCount > Self.maxBacklog.frames {
      end(.tooFarBehind)
    }
    reportHeldBytes()
  }

  /// The file that came with the frame that `onFrame` is handling.
  func takeFile() -> Descriptor? { enclosures.take(forCallEndingAt: deliveredBytes) }

  /// Drops the frame that is arriving, and returns its id. Nil if not even its header is here.
  func skipIncomingFrame() -> UInt32? {
    let id = decoder.pendingID
    decoder.skipFrame()
    enclosures.discard(before: deliveredBytes)
    reportHeldBytes()
    return id
  }

  /// Holds back incoming frames until `resume`.
  func pause() {
    isPaused = true
    settle()
  }

  func resume() {
    isPaused = false
    loop.post { [self] in deliver() }
  }

  func close() {
    guard isOpen else { return }
    isOpen = false
    loop.unwatch(token, of: socket.descriptor)
    socket.hangUp()
    (decoder, outbox) = (FrameDecoder(), Outbox())
    enclosures = Enclosures()
    reportHeldBytes()
    (onFrame, onEnd, owesReplies, onHeldBytesChange) = ({ _ in }, { _ in }, { false }, { _ in })
  }

  /// Watches for what is now of interest, and ends a link that has nothing left to do.
  func settle() {
    guard isOpen else { return }
    if inputHasEnded, !isPaused, outbox.isEmpty, !owesReplies() { return end(.hungUp) }
    // A peer that does not read its replies is not read from either, which bounds what it can pile up.
    let wanted: Epoll.Events = outbox.isEmpty ? (isPaused || inputHasEnded ? [] : .input) : .output
    if wanted != watched { loop.change(token, of: socket.descriptor, to: wanted) }
    watched = wanted
  }

  /// How much of the peer's stream has been delivered or skipped.
  private var deliveredBytes: Int { enclosures.receivedBytes - decoder.bufferedBytes }

  private func handle(_ events: Epoll.Events) {
    if events.contains(.output) { flush() }
    if events.contains(.input) {
      receive()
    } else if !events.isDisjoint(with: .hangUp) {
      end(.hungUp)
    }
    deliver()
  }

  private func receive() {
    do {
      var descriptors: [Descriptor] = []
      guard let count = try socket.receive(into: &Self.readBuffer, descriptors: &descriptors, waits: false)
      else { return }
      inputHasEnded = count == 0
      decoder.append(Self.readBuffer[..<count])
      enclosures.noteRead(of: count, with: descriptors)
      enclosures.discard(before: deliveredBytes)
    } catch {
      end(.hungUp)
    }
  }

  private func deliver() {
    do {
      while isOpen, !isPaused, outbox.isEmpty, let frame = try decoder.next() {
        reportHeldBytes()
        onFrame(frame)
        enclosures.discard(before: deliveredBytes)
      }
      settle()
      reportHeldBytes()
    } catch {
      if let frame = decoder.pendingID.flatMap({ farewell(error, $0) }) { send(frame) }
      end(.framingLost(error))
    }
  }

  private func flush() {
    do {
      try outbox.flush(to: socket)
      if !outbox.isEmpty { settle() }
    } catch {
      end(.hungUp)
    }
  }

  private func reportHeldBytes() {
    let change = heldBytes.input + heldBytes.output - reportedBytes
    reportedBytes += change
    if change != 0 { onHeldBytesChange(change) }
  }

  /// Closes the link, and has `onEnd` called.
  func end(_ ending: Ending) {
    guard isOpen else { return }
    let tell = onEnd
    close()
    loop.schedule(after: .zero) { tell(ending) }
  }
}
