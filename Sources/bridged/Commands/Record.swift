import BridgeClient
import Posix

extension Command {
  static let record: Command = Command(
    name: "record", operands: ("FILE", 1...1),
    summary: "Record a camera into FILE as MP4, until Ctrl-C or for --seconds",
    flags: DaemonLauncher.flags + [
      Flag("seconds", "N", help: "Stop after this long"),
      Flag("overwrite", help: "Replace FILE if it exists"),
    ] + (OptionFlag.recording + OptionFlag.camera).map(\.flag)
  ) { invocation in
    let camera = try CameraOptions(OptionFlag.arguments(OptionFlag.camera, in: invocation))
    var options = try RecordingOptions(OptionFlag.arguments(OptionFlag.recording, in: invocation))
    options.video.framesPerSecond = camera.framesPerSecond
    options.maxDuration = try invocation.seconds("seconds").map { max($0, .milliseconds(1)) }
    let path = invocation.operands[0]
    guard path != "-" else { throw Failure("a recording needs a file, and cannot go to standard output") }
    if !invocation.has("overwrite"), (try? FileSystem.status(path, followingLinks: false)) != nil {
      throw Failure("\(path) exists; choose another name, or add --overwrite")
    }
    var launcher = try DaemonLauncher(invocation)
    let client = try launcher.connect()
    var scan = ScanOptions()
    scan.isScanning = false
    try client.startCamera(camera, scan: scan)
    let interruption = try CurrentProcess.terminationRequests()
    try client.startRecording(to: path, overwrite: invocation.has("overwrite"), options: options)
    let summary: RecordingSummary
    do {
      summary = try RecordingWatch(client: client, path: path, limit: options.maxDuration).run(
        until: interruption)
    } catch {
      throw Failure("\(Failure(error)); \(path) holds what was recorded")
    }
    let amount = "\(summary.duration.inTenths) s of \(summary.width)x\(summary.height)"
    if let message = summary.message { throw Failure("\(message); \(path) holds about \(amount)") }
    log("saved \(amount) to \(path)")
    return 0
  }
}

/// Follows a recording to its end, with its progress on a terminal.
private struct RecordingWatch {
  /// How often the progress is drawn, and Ctrl-C is looked for.
  private static let interval: Duration = .milliseconds(100)

  let client: BridgeClient
  let path: String
  let limit: Duration?

  func run(until interruption: Descriptor) throws -> RecordingSummary {
    let line = ProgressLine()
    defer { line.clear() }
    let start = Instant.now
    while try Descriptor.waitForInput([interruption], until: .now) == nil {
      line.show(progress(after: .now - start))
      switch try client.nextNotice(timeout: Self.interval) {
      case .recordingEnded(let summary):
        return summary
      case .recordingWarning(let message):
        line.clear()
        log(message)
      default:
        break
      }
    }
    return try client.stopRecording()
  }

  private func progress(after elapsed: Duration) -> String {
    let time = limit.map { "\(min(elapsed, $0).inTenths) of \($0.inTenths)" } ?? elapsed.inTenths
    let tenthsOfMegabytes = ((try? FileSystem.status(path).size) ?? 0) / 100_000
    return "recording \(time) s, \(tenthsOfMegabytes / 10).\(tenthsOfMegabytes % 10) MB; Ctrl-C ends it"
  }
}

extension Duration {
  /// Seconds, with one decimal.
  fileprivate var inTenths: String { "\((self / .milliseconds(100)).rounded() / 10)" }
}
