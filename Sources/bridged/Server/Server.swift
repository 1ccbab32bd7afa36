import BridgeClient
import CameraHost
import Posix

/// Accepts clients and routes their calls to the channels.
@MainActor
final class Server {
  private static let maxClients: Int = 256
  /// How long to leave the listener alone when accepting fails, as it does with no descriptor left.
  private static let acceptPause: Duration = .milliseconds(100)

  private let loop: EventLoop
  private let listener: UnixSocket
  private let cameras: CameraRegistry
  private let scanChannel: ScanChannel
  private let idleLimit: Duration?
  private var listenerToken: EventLoop.Token = 0
  private var idleTimer: EventLoop.Token?
  private var clientCount: Int = 0

  /// With an `idleLimit`, the loop stops once there has been no client for that long.
  init(listener: UnixSocket, sources: [CameraSource], idleLimit: Duration?, loop: EventLoop)
    throws(SystemError)
  {
    self.loop = loop
    self.listener = listener
    self.idleLimit = idleLimit
    cameras = CameraRegistry(configured: sources, loop: loop)
    scanChannel = ScanChannel(cameras: cameras, pictures: PictureQueue(loop: loop))
    listenerToken = try loop.watch(listener.descriptor) { [unowned self] _ in accept() }
    countClients(0)
  }

  private func accept() {
    do {
      if let socket = try listener.accept() { try admit(socket) }
    } catch {
      log("\(error)")
      loop.change(listenerToken, of: listener.descriptor, to: [])
      loop.schedule(after: Self.acceptPause) { [self] in
        loop.change(listenerToken, of: listener.descriptor, to: .input)
      }
    }
  }

  private func admit(_ socket: UnixSocket) throws(SystemError) {
    let peer = try socket.peer()
    let name = "process \(peer.process)"
    guard peer.user == CurrentProcess.user else {
      return log("refused \(name): it belongs to user \(peer.user)")
    }
    guard clientCount < Self.maxClients else {
      return log("refused \(name): there are \(Self.maxClients) clients")
    }
    let client = Client(link: try Link(socket, loop: loop), name: name)
    client.link.onFrame = { [unowned self] in route($0, from: client) }
    client.link.owesReplies = { client.picturesInProgress > 0 }
    client.link.farewell = { error, id in
      error.exceedsLimit && id != 0 ? .reply(id: id, payload: codec.encode(.error(MethodError(error)))) : nil
    }
    client.link.onEnd = { [unowned self] ending in
      switch ending {
      case .hungUp: break
      case .framingLost(let error): log("disconnected \(name): \(error)")
      case .tooFarBehind: log("disconnected \(name): it has stopped reading, and too much waits for it")
      }
      client.session?.remove(client)
      countClients(-1)
    }
    countClients(+1)
  }

  private func route(_ frame: Frame, from client: Client) {
    // The daemon asks for no replies, so one that arrives answers nothing.
    guard case .message(let id, let channel, let payload) = frame else { return }
    let reply = client.reply(to: id)
    guard channel == Channel.scan || channel == Channel.texture else { return reply.send(.notImplemented) }
    do throws(MethodError) {
      let call: MethodCall
      do { call = try codec.decodeCall(payload) } catch { throw MethodError(error) }
      if channel == Channel.scan {
        try scanChannel.handle(call, from: client, reply: reply)
      } else {
        try TextureChannel.handle(call, from: client, reply: reply)
      }
    } catch {
      reply.fail(error)
    }
  }

  private func countClients(_ change: Int) {
    clientCount += change
    loop.cancel(idleTimer)
    if clientCount == 0, let idleLimit { idleTimer = loop.schedule(after: idleLimit, loop.stop) }
  }
}

extension MethodError {
  fileprivate init(_ error: CodecError) {
    self.init(error.exceedsLimit ? .limitExceeded : .badArguments, "cannot decode the call: \(error)")
  }
}
