import BridgeProtocol
import CameraHost
import Posix

/// The daemon's cameras, and the session of each one that is in use.
@MainActor
final class CameraRegistry {
  private let catalog: CameraCatalog
  private let errands: Errands
  private let loop: EventLoop
  private var sessions: [CameraSource: CameraSession] = [:]
  private var lastTextureID: Int = 0

  /// With none configured, the cameras are whatever the machine has at the time.
  init(configured: [CameraSource], loop: EventLoop) {
    catalog = CameraCatalog(configured: configured)
    errands = Errands(loop: loop)
    self.loop = loop
  }

  /// The camera that a client means by `device`, if that is plain without asking the machine.
  func evidentSource(_ device: String?, for client: Client) -> CameraSource? {
    device == nil ? client.session?.source ?? catalog.configured.first : nil
  }

  var openSessions: [CameraSession] { sessions.values.sorted { $0.textureID < $1.textureID } }

  /// Runs `work` away from the loop, since it talks to devices. The client's later calls wait for it.
  func consult<Value: Sendable>(
    for client: Client, _ work: @escaping @Sendable (CameraCatalog) throws(CameraError) -> Value,
    then done: @escaping @MainActor (Result<Value, MethodError>) -> Void
  ) {
    client.link.pause()
    let isWanted = { client.link.isOpen }
    errands.run(isWanted: isWanted) { [catalog] in
      Result { () throws(CameraError) in try work(catalog) }.mapError(MethodError.init)
    } then: { result in
      client.link.resume()
      done(result)
    }
  }

  /// Makes `client` a user of the camera, in place of any other, and opens it if it is the first.
  func join(
    _ client: Client, to source: CameraSource, settings: CameraSettings,
    then done: @escaping CameraSession.Joined
  ) {
    guard client.link.isOpen else { return }
    if client.session?.source != source { client.session?.remove(client) }
    if let session = sessions[source] {
      // The device is busy until the last session has let go of it.
      guard session.isClosing else { return session.add(client, then: done) }
      return session.whenClosed { [self] in join(client, to: source, settings: settings, then: done) }
    }
    do {
      lastTextureID += 1
      let session = try CameraSession(
        source: source, settings: settings, textureID: lastTextureID, loop: loop)
      sessions[source] = session
      session.whenClosed { [self] in sessions[source] = nil }
      session.add(client, then: done)
    } catch {
      done(.failure(CameraError(error, path: source.path)))
    }
  }
}
