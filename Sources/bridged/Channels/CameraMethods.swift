import BridgeProtocol
import CameraHost

/// Answers one call that asks about cameras or adjusts one.
@MainActor
struct CameraMethods {
  private typealias Lookup = @Sendable (CameraCatalog) throws(CameraError) -> CameraSource

  /// No device has more, and a longer map would only cost memory while it waits.
  private static let maxSettings: Int = 1024

  let cameras: CameraRegistry
  let client: Client
  let reply: Client.Reply

  func list() {
    answer { catalog in .list(catalog.sources().map { CameraInfo($0).wire }) }
  }

  func get(_ value: ChannelValue) throws(MethodError) {
    let find = try camera(namedIn: Arguments(value, keys: ["device"]))
    answer { catalog throws(CameraError) in Self.wire(try find(catalog).controls()) }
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
    let find = try camera(namedIn: arguments)
    let session = client.session
    cameras.consult(for: client) { [settings] catalog throws(CameraError) in
      let source = try find(catalog)
      return (source: source, controls: try source.setControls(settings))
    } then: { [cameras, reply] result in
      if let (source, controls) = try? result.get(), controls.contains(where: \.isLitTorch) {
        cameras.noteLitTorch(of: source, during: session)
      }
      reply.finish(with: result.map { Self.wire($0.controls) })
    }
  }

  private func camera(namedIn arguments: Arguments) throws(MethodError) -> Lookup {
    let device = try CameraOptions(arguments).device
    let evident = cameras.evidentSource(device, for: client)
    return { catalog throws(CameraError) in
      if let evident { return evident }
      return try catalog.source(named: device)
    }
  }

  private nonisolated static func wire(_ controls: [Control]) -> ChannelValue {
    .list(controls.map { CameraControl($0).wire })
  }

  private func answer(_ work: @escaping @Sendable (CameraCatalog) throws(CameraError) -> ChannelValue) {
    cameras.consult(for: client, work) { [reply] in reply.finish(with: $0) }
  }
}
