import CameraHost
import Posix

/// A connection to PipeWire, with the cameras that it shows at each moment.
final class PipeWire {
  /// Without the first two, WirePlumber connects another camera in the place of a missing one.
  private static let streamProperties: String =
    "properties,node.dont-reconnect=(string)true,node.dont-fallback=(string)true,"
    + "media.type=Video,media.category=Capture,media.role=Camera"

  /// Grants take milliseconds, unless the machine is very busy.
  private static let grantTime: Duration = .seconds(5)
  private static let grantInterval: Duration = .milliseconds(100)

  /// It stays started, because the source must share its connection: the portal's can be used only once.
  private let provider: GObject
  private let remote: Descriptor?

  private init(provider: GObject, remote: Descriptor?) {
    self.provider = provider
    self.remote = remote
  }

  /// In a sandbox this goes through the camera portal, which may ask the user. Nil if there is no camera.
  static func connect() throws(CameraError) -> PipeWire? {
    guard let provider = GObject(Gst.provider("pipewiredeviceprovider")) else { return nil }
    var remote: Descriptor?
    if CurrentProcess.isSandboxed, let portal = CameraPortal() {
      guard portal.hasCamera else { return nil }
      remote = try portal.openRemote()
    }
    if let remote { provider.set("fd", parsing: "\(remote.rawValue)") }
    // A started provider's list is empty where no PipeWire runs.
    guard Gst.startProvider(provider.handle) != 0 else { return nil }
    let connection = PipeWire(provider: provider, remote: remote)
    if remote != nil { connection.waitForGrants() }
    return connection
  }

  /// The portal's connection begins with every node hidden, and the session manager then shows the cameras
  /// one by one. Nothing says when it has finished, so this waits until there are some and no more come.
  private func waitForGrants() {
    let deadline = Instant.now + Self.grantTime
    var count = cameras().count
    while Instant.now < deadline {
      sleepThread(for: Self.grantInterval)
      let earlier = count
      count = cameras().count
      if count > 0, count == earlier { return }
    }
  }

  func devices() -> [ProvidedDevice] {
    cameras().map { name, node in
      ProvidedDevice(
        name: name, label: node["node.description"] ?? name,
        facing: node["api.libcamera.location"].flatMap(CameraDescription.Facing.init) ?? .external,
        modes: node.modes, hardware: node["object.path"] ?? DeviceProvider.pipeWire.idPrefix + name)
    }
  }

  /// Points a `pipewiresrc` at one camera and no other.
  /// - Returns: A test of whether that camera is still there.
  func aim(_ source: GObject, at name: String) throws(CameraError) -> () -> Bool {
    // A serial number is never used again, as a node's id is.
    guard let serial = cameras().first(where: { $0.name == name })?.node.object.text(of: "serial") else {
      throw .missing
    }
    source.set("target-object", toString: serial)
    source.set("stream-properties", parsing: Self.streamProperties)
    // It insists on eight unless told, which is more than some cameras have.
    source.set("min-buffers", parsing: "2")
    source.set("client-name", toString: "bridged")
    if let remote { source.set("fd", parsing: "\(remote.rawValue)") }
    return { [self] in cameras().contains { $0.node.object.text(of: "serial") == serial } }
  }

  /// A shared screen is a video source too, but lacks the role. The order does not depend on which came first.
  private func cameras() -> [(name: String, node: GstDevice)] {
    let nodes = GstDevice.all(of: provider).filter {
      $0["media.class"] == "Video/Source" && $0["media.role"] == "Camera"
    }
    return nodes.compactMap { node in node["node.name"].map { ($0, node) } }.sorted { $0.name < $1.name }
  }
}
