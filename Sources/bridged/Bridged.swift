import BridgeProtocol
import Documents
import GStreamerCapture
import Posix

/// The entry point: picks the subcommand, and turns a failure into a message and exit status 2.
@main
enum Bridged {
  static let version: String = Greeting.version

  private static let commands: [Command] = [
    .serve, .scan, .watch, .call, .snapshot, .record, .cameras, .controls, .status, .doctor,
  ]

  private static var help: String {
    """
    Usage: bridged COMMAND [OPTIONS]

    A camera and barcode daemon for Flutter apps on Linux.

    Commands:
    \(Command.table(commands.map { ($0.name, $0.summary) }))

    `bridged COMMAND --help` lists a command's options, and `bridged --version` prints the version.
    The exit status is 0 for success, 1 when nothing was found and 2 for trouble.
    """
  }

  static func main() {
    let launch = LaunchWords.take()
    do {
      try CurrentProcess.reserveStandardStreams()
      CurrentProcess.exit(try run(launch.words[...]))
    } catch {
      log(launch.redact(Failure(error).description))
      CurrentProcess.exit(2)
    }
  }

  @MainActor
  private static func run(_ words: ArraySlice<String>) throws -> Int32 {
    switch words.first {
    case nil: throw Failure("name a command; see `bridged --help`")
    case "--help", "-h", "help": try emit(help)
    case "--version": try emit("bridged \(version)")
    // These are for the program itself and for `make install`, so the help leaves them out.
    case BackgroundDaemon.command:
      try CurrentProcess.detach(named: "bridged")
      return try run([Command.serve.name] + words.dropFirst())
    case "worker": try Worker.run(reading: words.compactMap(DocumentFormat.init(rawValue:)))
    case "capture": try CaptureService.run()
    case RecorderService.command: try RecorderService.run()
    case TorchKeeper.command: try TorchKeeper.keep(cameraID: words.last ?? "")
    case "man-page": try emit(ManPage(commands: commands).roff)
    case "bash-completion": try emit(BashCompletion(commands: commands).script)
    case let name?:
      guard let command = commands.first(where: { $0.name == name }) else {
        throw Failure(
          "unknown command \"\(name)\"; the commands are \(commands.map(\.name).joined(separator: ", "))")
      }
      let invocation = try Invocation(words.dropFirst(), for: command)
      guard invocation.wantsHelp else { return try command.run(invocation) }
      try emit(command.help)
    }
    return 0
  }
}
