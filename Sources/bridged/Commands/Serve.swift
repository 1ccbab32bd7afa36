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
          "A V4L2 node, picture, folder, .y4m or .mjpeg clip, or demo; repeatable (default: the machine's cameras)"
      ),
      Flag("exit-when-idle", "SECONDS", help: "Exit after this long without a client"),
    ]
  ) { invocation in
    let termination = try CurrentProcess.terminationRequests()
    let idleLimit = try invocation.seconds("exit-when-idle")
    let sources = try invocation.values("camera").map(CameraSource.init(argument:))
    let path = try invocation.value("socket") ?? SocketPath.standard()
    let file = try SocketFile(claiming: path)
    defer { file.remove() }
    let loop = try EventLoop()
    try loop.watch(termination) { _ in loop.stop() }
    let server = try Server(listener: file.socket, sources: sources, idleLimit: idleLimit, loop: loop)
    log("listening at \(path)")
    try withExtendedLifetime(server) { try loop.run() }
    return 0
  }
}
