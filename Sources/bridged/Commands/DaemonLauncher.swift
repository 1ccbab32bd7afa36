import BridgeClient
import Posix

/// Reaches a daemon for `watch`, `snapshot` and `record`, and starts one where none runs, as the Flutter plugin does.
@MainActor
struct DaemonLauncher {
  nonisolated static let flags: [Command.Flag] = [
    .socket,
    Command.Flag("camera", "SOURCE", help: "Play this source, as `serve` would, in a daemon of its own"),
    CameraFile.flag,
  ]
  /// A daemon that takes longer over a trivial call is stuck, or its service fails to start.
  nonisolated static let patience: Duration = .seconds(15)
  /// In `bridged serve & bridged watch`, the first must get the socket.
  private static let headStart: Duration = .milliseconds(500)

  private let path: String
  private let cameras: [String]
  /// False where the daemon is somebody else's to start: one that `--socket` names, or that ran before.
  private var mayStart: Bool

  init(_ invocation: Invocation) throws {
    let socket = try invocation.value("socket") ?? SocketPath.standard()
    cameras = invocation.values("camera")
    path = cameras.isEmpty ? socket : "\(socket).\(CurrentProcess.id)"
    mayStart = !cameras.isEmpty || !invocation.has("socket")
  }

  mutating func connect() throws -> BridgeClient {
    if !cameras.isEmpty { return try startOwnDaemon() }
    let deadline = Instant.now + (mayStart ? Self.headStart : .zero)
    if let client = try BackgroundDaemon.connect(to: path, while: { Instant.now < deadline }) {
      try BridgeClient(socketPath: path, timeout: Self.patience).call("getPreviewWidth")
      if !BackgroundDaemon.isRunning { mayStart = false }
      return client
    }
    guard mayStart else { throw ConnectionError.noDaemon(path: path) }
    return try BackgroundDaemon.start(at: path, options: [])
  }

  private func startOwnDaemon() throws -> BridgeClient {
    let client = try BackgroundDaemon.start(at: path, options: cameras.flatMap { ["--camera", $0] })
    // Nobody else is to use it, and so nothing is left however this command ends.
    try FileSystem.remove(path)
    return client
  }
}
