import BridgeClient
import CameraHost

extension Command {
  static let cameras: Command = Command(
    name: "cameras", summary: "List a daemon's cameras or, when none runs, this machine's",
    flags: [.socket, .json]
  ) { invocation in
    let cameras =
      try invocation.daemonIfRunning()?.listCameras()
      ?? CameraCatalog(configured: []).sources(isPatient: true).map(CameraInfo.init)
    if cameras.isEmpty { log("\(CameraError.missing); \(CameraError.cureForMissing)") }
    for camera in cameras {
      for line in invocation.has("json") ? [camera.wire.json] : camera.lines { try emit(line) }
    }
    return cameras.isEmpty ? 1 : 0
  }
}

extension Invocation {
  /// Nil when no daemon runs, unless `--socket` asked for one.
  func daemonIfRunning() throws -> BridgeClient? {
    do {
      return try BridgeClient(socketPath: value("socket"))
    } catch ConnectionError.noDaemon where !has("socket") {
      return nil
    }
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
    let fields = [
      id, problem ?? name, path == id ? "" : path, facing == .external ? "" : facing.rawValue,
      isInfrared ? "infrared" : "",
    ]
    return [fields.filter { !$0.isEmpty }.map(\.escaped).joined(separator: "\t")]
      + groups.map {
        "  " + $0.title + ($0.rates.isEmpty ? "" : " at \($0.rates.joined(separator: ", ")) fps")
      }
  }
}
