import Posix

/// Asks a provider for its cameras, in a capture process that lasts only for that.
final class DeviceListing: Sendable {
  /// In a sandbox, the user has this long to answer the camera portal's dialog.
  private static let dialogTime: Duration = .seconds(120)
  /// Several times what libcamera needs on a small board.
  private static let listTime: Duration = .seconds(15)
  /// Spares a second process for a call that follows straight on a search.
  private static let freshTime: Duration = .seconds(1)
  /// A machine without the plugin is spared a process for every list, and still notices an installation.
  private static let notInstalledTime: Duration = .seconds(30)
  private static let stopCheckInterval: Duration = .milliseconds(100)

  let provider: DeviceProvider

  private let inquiry: Inquiry<Result<[ProvidedDevice], CameraError>> = Inquiry()

  init(_ provider: DeviceProvider) { self.provider = provider }

  func id(of name: String) -> String { provider.idPrefix + idText(name, keeping: "-.:/@") }

  /// Whether a recent listing found GStreamer or the provider's plugin missing.
  var wasNotInstalled: Bool {
    if case .failure(.notInstalled) = inquiry.latest(maxAge: Self.notInstalledTime) { true } else { false }
  }

  /// Starts a listing, unless one is under way, and says when that began.
  func ask() -> Instant {
    inquiry.ask { [provider] in
      Result { () throws(CameraError) in
        let limit = provider == .pipeWire && CurrentProcess.isSandboxed ? Self.dialogTime : Self.listTime
        let reply = try CaptureProcess(path: provider.rawValue).call(.list(provider), limit: limit)
        return (reply.value.list ?? []).compactMap(ProvidedDevice.init)
      }
    }
  }

  /// The listing if it comes within `answerTime`, else the one before.
  func devicesSoFar(_ asked: Instant) throws(CameraError) -> [ProvidedDevice] {
    guard let answer = inquiry.answer(to: asked) ?? inquiry.latest() else {
      throw .unresponsive(path: provider.rawValue)
    }
    return try answer.get()
  }

  func waitForDevices(_ asked: Instant, unless isStopped: () -> Bool = { false }) throws(CameraError)
    -> [ProvidedDevice]
  {
    let deadline = asked + Self.dialogTime + answerTime
    while Instant.now < deadline {
      if let answer = inquiry.answer(to: asked, until: .now + Self.stopCheckInterval) {
        return try answer.get()
      }
      if isStopped() { throw .stopped }
    }
    throw .unresponsive(path: provider.rawValue)
  }

  /// The device with this id. `wait` gets the listing, unless there is a fresh one that has it.
  func device(withID id: String, wait: (Instant) throws(CameraError) -> [ProvidedDevice]) throws(CameraError)
    -> ProvidedDevice
  {
    func find(in devices: [ProvidedDevice]) -> ProvidedDevice? {
      devices.first { self.id(of: $0.name) == id }
    }
    if case .success(let devices) = inquiry.latest(maxAge: Self.freshTime), let device = find(in: devices) {
      return device
    }
    guard let device = find(in: try wait(ask())) else { throw .missing }
    return device
  }
}
