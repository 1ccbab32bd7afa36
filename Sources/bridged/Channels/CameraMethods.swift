import BridgeProtocol
import CameraHost

/// Answers one call that asks about cameras or adjusts one.
@MainActor
struct CameraMethods {
  /// No device has more, and a longer map would only cost memory while it waits.
  private static let maxSettings: Int = 1024

  let cameras: CameraRegistry
  let client: Client
  let reply: Client.Reply

  func list() {
    answer { catalog in .list(catalog.sources().map { CameraInfo($0).wire }) }
  }

  func get(_ value: ChannelValue) throws(MethodError) {
    try answer(for: Arguments(value, keys: ["device"])) { source throws(CameraError) in try source.controls()
    }
  }

  func set(_ value: ChannelValue) throws(MethodError) {
    let arguments = try Arguments(value, keys: ["controls", "device"])
    let allowed = "a Map from the names of controls to values"
    let entries = try arguments.value("controls", allowed) { map in
      map.entries.flatMap {
        $0.count <= Self.maxSettings && $0.allSatisfy { $0.key.name != nil } ? $0 : nil
      }
    }
    guard let entries else { throw MethodError(.badArguments, "setControls needs controls, \(allowed)") }
    var settings: [String: Control.Setting] = [:]
    for entry in entries { settings[entry.key.string ?? ""] = try Control.Setting(entry.value) }
    try answer(for: arguments) { [settings] source throws(CameraError) in try source.setControls(settings) }
  }

  private func answer(
    for arguments: Arguments, _ work: @escaping @Sendable (CameraSource) throws(CameraError) -> [Control]
  ) throws(MethodError) {
    let device = try CameraOptions(arguments).device
    let evident = cameras.evidentSource(device, for: client)
    answer { catalog throws(CameraError) in
      let source = if let evident { evident } else { try catalog.source(named: device) }
      return .list(try work(source).map { CameraControl($0).wire })
    }
  }

  private func answer(_ work: @escaping @Sendable (CameraCatalog) throws(CameraError) -> ChannelValue) {
    cameras.consult(for: client, work) { [reply] in reply.finish(with: $0) }
  }
}
