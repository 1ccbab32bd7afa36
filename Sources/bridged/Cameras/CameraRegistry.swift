import BridgeClient
import CameraHost
import Posix

/// The daemon's cameras, and the session of each one that is in use.
@MainActor
final class CameraRegistry {
  private let configured: [CameraSource]
  private let loop: EventLoop
  private var sessions: [CameraSource: CameraSession] = [:]
  private var lastTextureID: Int = 0

  /// With none configured, the cameras are whatever the machine has at the time.
  init(configured: [CameraSource], loop: EventLoop) {
    self.configured = configured
    self.loop = loop
  }

  var sources: [CameraSource] { configured.isEmpty ? CameraSource.discover() : configured }

  var openSessions: [CameraSession] { sessions.values.sorted { $0.textureID < $1.textureID } }

  /// The camera of that name, or the first. A name is only ever compared, so it opens no file.
  func source(_ name: String?) throws(MethodError) -> CameraSource {
    let sources = sources
    guard let first = sources.first else { throw MethodError(.missing) }
    guard let name else { return first }
    guard let named = sources.first(where: { $0.path == name }) else {
      let known = sources.map(\.path).joined(separator: ", ")
      throw MethodError(.badArguments, "device is not one of this daemon's cameras, which are \(known)")
    }
    return named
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
      done(.failure(.failed("\(error)")))
    }
  }
}
