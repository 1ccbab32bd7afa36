import BridgeClient
import CameraHost

extension Command {
  static let cameras: Command = Command(
    name: "cameras", summary: "List a daemon's cameras or, when none runs, this machine's",
    flags: [.socket, .json]
  ) { invocation in
    let cameras: [CameraInfo]
    do {
      cameras = try BridgeClient(socketPath: invocation.value("socket")).listCameras()
    } catch ConnectionError.noDaemon where !invocation.has("socket") {
      cameras = CameraSource.discover().map(CameraInfo.init)
    }
    if cameras.isEmpty { log("\(CameraError.missing)") }
    for camera in cameras {
      for line in invocation.has("json") ? [camera.wire.json] : camera.lines { try emit(line) }
    }
    return cameras.isEmpty ? 1 : 0
  }
}

extension CameraInfo {
  /// A heading, then one line for each format and size with all its rates.
  fileprivate var lines: [String] {
    var groups: [(title: String, rates: [String])] = []
    for mode in modes {
      let title = "\(mode.format.escaped) \(mode.width)x\(mode.height)"
      if groups.last?.title != title { groups.append((title, [])) }
      guard let rate = mode.framesPerSecond.map({ ($0 * 100).rounded() / 100 }) else { continue }
      groups[groups.count - 1].rates.append(Int(exactly: rate).map(String.init) ?? "\(rate)")
    }
    return ["\(id.escaped)\t\((problem ?? name).escaped)"]
      + groups.map {
        "  " + $0.title + ($0.rates.isEmpty ? "" : " at \($0.rates.joined(separator: ", ")) fps")
      }
  }
}
