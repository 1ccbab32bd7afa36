import BridgeClient
import Posix

extension Command {
  private static let watchOptions: [OptionFlag] = OptionFlag.camera + OptionFlag.filter + OptionFlag.reporting

  static let watch: Command = Command(
    name: "watch", summary: "Start a daemon's camera and print the codes that it reads",
    flags: [
      .socket, .json, Flag("seconds", "N", help: "Exit after this long; with status 1 if nothing was read"),
    ]
      + watchOptions.map(\.flag)
  ) { invocation in
    let arguments = try OptionFlag.arguments(watchOptions, in: invocation)
    let (camera, options) = (try CameraOptions(arguments), try ScanOptions().updated(with: arguments))
    let deadline = try invocation.seconds("seconds").map { Instant.now + $0 }
    let client = try BridgeClient(socketPath: invocation.value("socket"))
    try client.startCamera(camera, scan: options)
    var foundAny = false
    while deadline?.remaining != .zero, let event = try client.nextEvent(timeout: deadline?.remaining) {
      switch event {
      case .barcodes(let barcodes):
        for barcode in barcodes { try emit(invocation.has("json") ? barcode.wire.json : barcode.line) }
        foundAny = foundAny || !barcodes.isEmpty
        if foundAny, options.stopsAfterFirst { return 0 }
      case .cameraLost(let reason): log("the camera is lost: \(reason)")
      case .cameraBack: log("the camera is back")
      case .cameraResized: break
      }
    }
    return foundAny ? 0 : 1
  }
}
