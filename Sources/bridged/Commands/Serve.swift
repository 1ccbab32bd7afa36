import BridgeClient
import CameraHost
import Posix

extension Command {
  static let serve: Command = Command(
    name: "serve", summary: "Run the daemon",
    flags: [
      .socket,
      Flag(
        "camera", "SOURCE",
        help:
          "A camera's node or id, a picture, folder or video file, an rtsp:// address, gst:PIPELINE, or demo; "
          + "repeatable (default: the machine's cameras)"
      ),
      CameraFile.flag,
      Flag("exit-when-idle", "SECONDS", help: "Exit after this long without a client"),
      Flag("allow-group", "GROUP", help: "Let in this group's members, besides the daemon's own user"),
      Flag("share-microphone", help: "Let those members record sound too"),
      Flag("verbose", help: "Also log each client and camera that comes and goes"),
      LaunchWords.flag,
    ]
  ) { invocation in
    CurrentProcess.useOneArena()
    BundledLibraries.holdForChildren()
    // Early, because with SIGTERM blocked nothing could end a wait for the log.
    Log.becomeDaemon(isVerbose: invocation.has("verbose"))
    let termination = try CurrentProcess.terminationRequests()
    let idleLimit = try invocation.seconds("exit-when-idle")
    let named = invocation.has("camera") ? invocation.values("camera") : try CameraFile.sourcesInCredential()
    let sources = try named.map(CameraSource.init(argument:))
    let group = try invocation.value("allow-group").map { name in
      guard let number = FileSystem.group(named: name) ?? UInt32(name), number != .max else {
        throw Failure("--allow-group takes a group's name or number, and there is no group \"\(name)\"")
      }
      return number
    }
    var file: SocketFile?
    defer { file?.remove() }
    let listener: UnixSocket
    if let inherited = try UnixSocket.inheritedListener() {
      listener = inherited
    } else {
      let claimed = try SocketFile(
        claiming: invocation.value("socket") ?? SocketPath.standard(), group: group)
      (file, listener) = (claimed, claimed.socket)
    }
    let loop = try EventLoop()
    try loop.watch(termination) { _ in loop.stop() }
    defer { RecorderProcess.finishAll() }
    defer { TorchKeeper.finishAll() }
    let server = try Server(
      listener: listener, allowedGroup: group, sharesMicrophone: invocation.has("share-microphone"),
      sources: sources, idleLimit: idleLimit, loop: loop)
    log("listening at \(file?.path ?? "the service manager's socket")")
    try withExtendedLifetime(server) { try loop.run() }
    return 0
  }
}
