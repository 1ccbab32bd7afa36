import CameraHost
import Posix

/// A child process that turns a camera's torch off when the daemon ends. A driver leaves a torch on, and
/// a daemon that is killed or crashes can do nothing more itself.
@MainActor
final class TorchKeeper {
  /// The hidden command that runs `keep`.
  nonisolated static let command: String = "keep-torch"

  /// How long a daemon that exits waits for the keeper. systemd then kills whatever is left.
  private static let exitTime: Duration = .seconds(3)

  private static var started: [CameraSource: TorchKeeper] = [:]

  private let process: ChildProcess
  /// The other end is the keeper's standard input.
  private let lifeline: UnixSocket

  private init(for source: CameraSource) throws(SystemError) {
    let (ours, theirs) = try UnixSocket.pair()
    lifeline = ours
    process = try ChildProcess(
      CurrentProcess.executable, arguments: ["bridged", Self.command, source.id], input: theirs.descriptor)
  }

  /// Starts a keeper for this camera, unless it has one.
  static func watch(_ source: CameraSource) throws(SystemError) {
    if started[source]?.lifeline.hasHungUp != false { started[source] = try TorchKeeper(for: source) }
  }

  /// Has every torch turned off now, and waits for that.
  static func finishAll() {
    let deadline = Instant.now + exitTime
    for keeper in started.values { keeper.lifeline.stopSending() }
    for keeper in started.values {
      _ = try? Descriptor.waitForInput([keeper.lifeline.descriptor], until: deadline)
    }
  }

  /// Waits until standard input closes, and then turns off the torch of the camera with this id.
  static func keep(cameraID: String) throws {
    // A signal for the daemon's whole group must not end the keeper before it has done its work.
    CurrentProcess.blockSignals()
    try CurrentProcess.detach(named: "bridged-torch")
    _ = try Descriptor.waitForInput([.standardInput], until: nil)
    _ = try CameraSource(argument: cameraID).setControls([Control.torchName: .flag(false)])
  }
}
