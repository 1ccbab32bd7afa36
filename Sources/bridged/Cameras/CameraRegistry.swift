import BridgeProtocol
import CameraHost
import Posix

/// The daemon's cameras, and the session of each one that is in use.
@MainActor
final class CameraRegistry {
  /// What counts of a client's wishes if it is the one to open the camera.
  struct Opening {
    let settings: CameraSettings
    let isScanned: Bool
  }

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

  /// Sees to it that a torch outlasts neither the daemon nor the session in which a client asked for it.
  func noteLitTorch(of source: CameraSource, during session: CameraSession?) {
    var mayStayOn = session?.source != source || session?.isClosing == false
    do {
      try TorchKeeper.watch(source)
    } catch {
      log("turning off the torch of \(source.id): \(error)")
      mayStayOn = false
    }
    guard !mayStayOn else { return }
    let isWanted = { true }
    errands.run(isWanted: isWanted) {
      .success(try? source.setControls([Control.torchName: .flag(false)]))
    } then: { _ in
    }
  }

  /// Makes `client` a user of the camera, in place of any other, and opens it if it is the first.
  /// If nobody named that camera and it gives no picture, the next that does takes its place.
  func join(
    _ client: Client, to source: CameraSource, opening: Opening,
    then done: @escaping CameraSession.Joined
  ) {
    enter(client, source, opening) { [self] result in
      guard case .failure(let error) = result, source.isFirstChoice else { return done(result) }
      let isWanted = { client.link.isOpen }
      errands.run(isWanted: isWanted) {
        .success(source.substitutes())
      } then: { [self] found in
        enterFirstToWork(of: ((try? found.get()) ?? [])[...], client, opening) { [self] textureID in
          if let textureID {
            log("using \(client.session?.source.id ?? "another camera") in place of \(source.id): \(error)")
            done(.success(textureID))
          } else if case .silent = error {
            // Its other modes are yet to be tried, and its picture may still come.
            enter(client, source.named, opening, then: done)
          } else {
            done(result)
          }
        }
      }
    }
  }

  /// `done` gets the texture id, or nil if none of them gives a picture.
  private func enterFirstToWork(
    of sources: ArraySlice<CameraSource>, _ client: Client, _ opening: Opening,
    then done: @escaping (Int?) -> Void
  ) {
    guard let source = sources.first else { return done(nil) }
    enter(client, source, opening) { [self] result in
      if case .success(let textureID) = result { return done(textureID) }
      enterFirstToWork(of: sources.dropFirst(), client, opening, then: done)
    }
  }

  private func enter(
    _ client: Client, _ source: CameraSource, _ opening: Opening,
    then done: @escaping CameraSession.Joined
  ) {
    guard client.link.isOpen else { return }
    if client.session?.source != source { client.session?.remove(client) }
    if let session = sessions[source] {
      // The device is busy until the last session has let go of it.
      guard session.isClosing else { return session.add(client, then: done) }
      return session.whenClosed { [self] in enter(client, source, opening, then: done) }
    }
    do {
      lastTextureID += 1
      let session = try CameraSession(
        source: source, settings: opening.settings, isScanned: opening.isScanned, textureID: lastTextureID,
        loop: loop)
      sessions[source] = session
      session.whenClosed { [self] in sessions[source] = nil }
      session.add(client, then: done)
    } catch {
      done(.failure(CameraError(error, path: source.path)))
    }
  }
}
