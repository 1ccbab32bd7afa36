import BarcodeScanner
import BridgeProtocol
import CameraHost
import Posix

/// Keeps the clients, and routes their calls to the channels.
@MainActor
final class Server {
  private let loop: EventLoop
  private let gate: Gate
  private let budget: BufferBudget = BufferBudget()
  private let keptFrames: KeptFrames = KeptFrames()
  private let cameras: CameraRegistry
  private let idleLimit: Duration?
  private let started: Instant = .now
  private var idleTimer: EventLoop.Token?
  private var clientCount: Int = 0
  private lazy var scanChannel: ScanChannel = ScanChannel(
    cameras: cameras, pictures: PictureQueue(budget: budget, loop: loop), texts: TextQueue(loop: loop),
    photographer: Photographer(loop: loop), loop: loop,
    status: { [unowned self] in status })

  /// With an `idleLimit`, the loop stops once there has been no client for that long.
  init(
    listener: UnixSocket, allowedGroup: UInt32?, sharesMicrophone: Bool, sources: [CameraSource],
    idleLimit: Duration?, loop: EventLoop
  ) throws(SystemError) {
    self.loop = loop
    self.idleLimit = idleLimit
    cameras = CameraRegistry(configured: sources, loop: loop)
    gate = try Gate(listener: listener, allowedGroup: allowedGroup, loop: loop)
    gate.clientCount = { [unowned self] in clientCount }
    gate.onAdmit = { [unowned self] link, name, isOwnUser in
      let recorders = Recorders(mayUseMicrophone: isOwnUser || sharesMicrophone, loop: loop)
      add(Client(link: link, name: name, keptFrames: keptFrames, recorders: recorders))
    }
    countClients(0)
  }

  private var status: DaemonStatus {
    var status = DaemonStatus()
    status.versions = [
      "bridged": Bridged.version, "zbar": DecoderVersions.zbar, "zxing": DecoderVersions.zxing,
    ]
    status.formats = Set(BarcodeFormat.allCases)
    (status.processID, status.uptime) = (Int(CurrentProcess.id), .now - started)
    (status.clients, status.bufferedBytes) = (clientCount, budget.heldBytes)
    (status.activity, status.cameras) = (Counters.daemon.activity, cameras.openSessions.map(\.status))
    return status
  }

  private func add(_ client: Client) {
    trace("\(client.name) connected")
    client.link.onFrame = { [unowned self] in route($0, from: client) }
    client.link.owesReplies = { client.picturesInProgress > 0 }
    client.link.farewell = { error, id in
      error.exceedsLimit && id != 0 ? .reply(id: id, payload: codec.encode(.error(MethodError(error)))) : nil
    }
    client.link.onEnd = { [unowned self] ending in
      switch ending {
      case .hungUp: trace("\(client.name) left")
      case .framingLost(let error): log("disconnected \(client.name): \(error)")
      case .tooFarBehind:
        log("disconnected \(client.name): it has stopped reading, and too much waits for it")
      }
      client.recorders.close()
      client.session?.remove(client)
      client.forgetFrames()
      scanChannel.pictures.drop(client)
      budget.remove(client)
      countClients(-1)
      // Its frames and buffers may have been tens of megabytes. The last of them go when this returns.
      loop.post { CurrentProcess.returnFreedMemory() }
    }
    budget.add(client)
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
    client.heartbeat?.wake()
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
