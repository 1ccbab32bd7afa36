import BridgeProtocol
import Posix

/// Accepts connections, lets in those that may come in, and tells the others why not.
@MainActor
final class Gate {
  private static let maxClients: Int = 256
  /// A refused peer has this long to make the call that its refusal answers. Only so many are waited for.
  private static let refusalPatience: Duration = .seconds(1)
  private static let maxRefusalsWaiting: Int = 32
  /// How long to leave the listener alone when accepting fails.
  private static let acceptPause: Duration = .milliseconds(100)

  var clientCount: () -> Int = { 0 }
  /// Gets each link that is let in, with a name for the log.
  var onAdmit: (Link, String, _ isOwnUser: Bool) -> Void = { _, _, _ in }

  private let listener: UnixSocket
  private let allowedGroup: UInt32?
  private let loop: EventLoop
  private var token: EventLoop.Token = 0
  private var refusalsWaiting: Int = 0
  /// Given up when no descriptor is left, so that one more peer can be accepted and told so.
  private var spare: Descriptor?
  private var isFailing: Bool = false

  init(listener: UnixSocket, allowedGroup: UInt32?, loop: EventLoop) throws(SystemError) {
    self.listener = listener
    self.allowedGroup = allowedGroup
    self.loop = loop
    spare = try .open("/dev/null")
    token = try loop.watch(listener.descriptor) { [unowned self] _ in accept() }
  }

  private func accept() {
    if spare == nil { spare = try? .open("/dev/null") }
    do {
      if let socket = try listener.accept() { try admit(socket) }
      isFailing = false
    } catch {
      if !isFailing { log("\(error)") }
      isFailing = true
      spare = nil
      if let socket = try? listener.accept() {
        return refuse(socket, MethodError(.limitExceeded, "the daemon \(error); close other connections"))
      }
      loop.change(token, of: listener.descriptor, to: [])
      loop.schedule(after: Self.acceptPause) { [self] in
        loop.change(token, of: listener.descriptor, to: .input)
      }
    }
  }

  private func admit(_ socket: UnixSocket) throws(SystemError) {
    let peer = try socket.peer()
    let name = "process \(peer.process)"
    let isOwnUser = peer.user == CurrentProcess.user
    var isAllowed = isOwnUser
    if !isAllowed, let allowedGroup {
      isAllowed = try (socket.peerGroups() + [peer.group]).contains(allowedGroup)
    }
    guard isAllowed else {
      log("refused \(name): it belongs to user \(peer.user)")
      let cure = "start the daemon as that user, or with --allow-group and one of that user's groups"
      return refuse(
        socket, MethodError(.permissionDenied, "user \(peer.user) may not use this daemon; \(cure)"))
    }
    guard clientCount() < Self.maxClients else {
      log("refused \(name): there are \(Self.maxClients) clients")
      return refuse(
        socket, MethodError(.limitExceeded, "the daemon has \(Self.maxClients) clients; close one"))
    }
    onAdmit(try Link(socket, loop: loop), name, isOwnUser)
  }

  /// Answers the peer's first call with `error` and hangs up. With no payload allowed, that takes only
  /// the call's header, so nothing of a stranger's is decoded.
  private func refuse(_ socket: UnixSocket, _ error: MethodError) {
    guard refusalsWaiting < Self.maxRefusalsWaiting,
      let link = try? Link(socket, maxPayloadBytes: 0, loop: loop)
    else { return }
    refusalsWaiting += 1
    let timer = loop.schedule(after: Self.refusalPatience) { link.end(.hungUp) }
    link.farewell = { _, id in id == 0 ? nil : .reply(id: id, payload: codec.encode(.error(error))) }
    link.onEnd = { [unowned self] _ in
      refusalsWaiting -= 1
      loop.cancel(timer)
    }
  }
}
