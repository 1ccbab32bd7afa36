import BridgeClient
import Posix

extension Command {
  static let watch: Command = Command(
    name: "watch", summary: "Start a camera and print the codes that it reads",
    flags: DaemonLauncher.flags + [.json] + RawOutput.flags + [
      Flag("seconds", "N", help: "Exit after this long; with status 1 if nothing was read"),
      Flag("reconnect", help: "When the daemon goes away, wait for the next one and carry on"),
    ] + Watch.optionFlags.map(\.flag)
  ) { invocation in
    var watch = try Watch(invocation)
    try watch.run()
    return watch.foundAny ? 0 : 1
  }
}

/// Prints a camera's codes until its time is up.
@MainActor
private struct Watch {
  nonisolated static let optionFlags: [OptionFlag] =
    OptionFlag.camera + OptionFlag.filter
    + OptionFlag.reporting(help: "continuous (default), or once for each item") + [.stopAfterFirst]
  private static let retryInterval: Duration = .milliseconds(250)

  private(set) var foundAny: Bool = false

  private let camera: CameraOptions
  private let options: ScanOptions
  private let deadline: Instant?
  private let printsJSON: Bool
  private let raw: RawOutput?
  private let reconnects: Bool
  private var launcher: DaemonLauncher
  private var client: BridgeClient

  private var hasTimeLeft: Bool { deadline?.remaining != .zero }

  init(_ invocation: Invocation) throws {
    let arguments = try OptionFlag.arguments(Self.optionFlags, in: invocation)
    camera = try CameraOptions(arguments)
    options = try ScanOptions().updated(with: arguments)
    printsJSON = invocation.has("json")
    raw = try RawOutput(invocation)
    reconnects = invocation.has("reconnect")
    launcher = try DaemonLauncher(invocation)
    let duration = try invocation.seconds("seconds")
    // Time that a daemon or a camera takes to start is no time to hold up a code in.
    client = try Self.startCamera(camera, options, through: &launcher)
    deadline = duration.map { Instant.now + $0 }
  }

  mutating func run() throws {
    while true {
      do {
        return try printCodes()
      } catch ConnectionError.disconnected where reconnects {
        log("the daemon has gone; waiting for another")
      }
      guard let next = restartCamera() else { return }
      client = next
      log("the daemon is back")
    }
  }

  private static func startCamera(
    _ camera: CameraOptions, _ options: ScanOptions, memory: [UInt8]? = nil,
    through launcher: inout DaemonLauncher
  ) throws -> BridgeClient {
    let client = try launcher.connect()
    try client.startCamera(camera, scan: options, memory: memory)
    return client
  }

  /// Tries until it works, and says each new reason why it does not. Nil when the time is up.
  private mutating func restartCamera() -> BridgeClient? {
    var lastReason: String?
    while hasTimeLeft {
      sleepThread(for: Self.retryInterval)
      do {
        return try Self.startCamera(camera, options, memory: client.itemMemory, through: &launcher)
      } catch ConnectionError.noDaemon {
        continue
      } catch {
        let reason = Failure(error).description
        if reason != lastReason { log(reason) }
        lastReason = reason
      }
    }
    return nil
  }

  private func print(_ barcode: Barcode) throws {
    if let raw { return try raw.print(barcode) }
    try emit(printsJSON ? barcode.wire.json : barcode.line)
  }

  private mutating func printCodes() throws {
    while hasTimeLeft, let event = try client.nextEvent(timeout: deadline?.remaining) {
      switch event {
      case .barcodes(let barcodes):
        for barcode in barcodes { try print(barcode) }
        foundAny = foundAny || !barcodes.isEmpty
        if foundAny, options.stopsAfterFirst { return }
      case .cameraLost(let reason): log("the camera is lost: \(reason)")
      case .cameraBack: log("the camera is back")
      case .cameraResized: break
      }
    }
  }
}
