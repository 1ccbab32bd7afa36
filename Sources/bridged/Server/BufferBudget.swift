import BridgeProtocol

/// Caps the bytes held for all clients together. Beyond the cap, whoever holds the most gives way,
/// so clients that stall with large buffers cannot crowd out a modest one.
@MainActor
final class BufferBudget {
  static let maxBytes: Int = 256 << 20

  /// What waits for `analyzeImage`. Its queue keeps that to half of the cap.
  var pictureBytes: Int = 0 { didSet { enforce() } }

  var heldBytes: Int { linkBytes + pictureBytes }

  private var clients: [ObjectIdentifier: Client] = [:]
  private var linkBytes: Int = 0
  private var isEnforcing: Bool = false

  func add(_ client: Client) {
    clients[ObjectIdentifier(client)] = client
    client.link.onHeldBytesChange = { [unowned self] change in
      linkBytes += change
      enforce()
    }
  }

  func remove(_ client: Client) { clients[ObjectIdentifier(client)] = nil }

  private func enforce() {
    guard !isEnforcing else { return }
    isEnforcing = true
    defer { isEnforcing = false }
    func holding(_ client: Client) -> Int { client.link.heldBytes.input + client.link.heldBytes.output }
    while heldBytes > Self.maxBytes, let largest = clients.values.max(by: { holding($0) < holding($1) }),
      holding(largest) > 0
    {
      relieve(largest)
    }
  }

  /// Refuses the call that is arriving. A client whose trouble is its unread output has to go.
  private func relieve(_ client: Client) {
    let held = client.link.heldBytes
    guard held.input > held.output, let id = client.link.skipIncomingFrame() else {
      return client.link.end(.tooFarBehind)
    }
    let reason = "the daemon holds \(Self.maxBytes >> 20) MiB for its clients, and this call held the most"
    log("refused a call of \(client.name): \(reason)")
    client.reply(to: id).fail(MethodError(.limitExceeded, "\(reason); send it again later"))
  }
}
