import BridgeProtocol

/// Shows a client that the daemon still answers, for as long as the client waits for anything.
@MainActor
final class Heartbeat {
  private let loop: EventLoop
  private weak var client: Client?
  private var isBeating: Bool = false

  init(for client: Client, loop: EventLoop) {
    self.client = client
    self.loop = loop
  }

  /// Begins to beat, if the client has begun to wait.
  func wake() {
    if !isBeating, client?.isWaiting == true { beat() }
  }

  private func beat() {
    guard let client, client.link.isOpen else { return }
    isBeating = client.isWaiting
    client.send(MethodCall(Greeting.heartbeat, .bool(isBeating)), replacing: .heartbeat)
    if isBeating { loop.schedule(after: Greeting.heartbeatInterval) { [weak self] in self?.beat() } }
  }
}
